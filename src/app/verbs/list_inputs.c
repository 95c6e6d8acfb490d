#include "app/verbs/verbs.h"
#include "control/audio/input.h"

#include <stdio.h>

ExitStatus run_inputs(const Options *options G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) names = audio_input_list(&error);
    if (!names)
        return exit_with(EXIT_FAILED, error);
    for (char **name = names; *name; name++)
        puts(*name);
    return EXIT_DONE;
}
