#include "app/verbs/verbs.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>

int main(int argc G_GNUC_UNUSED, char **argv)
{
    static ExitStatus (*const RUN[])(const Options *) = {
        [VERB_PLAY] = run_play,     [VERB_RENDER] = run_render, [VERB_PARAMS] = run_params,
        [VERB_CHECK] = run_check,   [VERB_NEW] = run_new,       [VERB_BENCH] = run_bench,
        [VERB_INPUTS] = run_inputs, [VERB_LAYOUT] = run_layout, [VERB_DISPLAYS] = run_displays,
    };
    // GLFW would set this as it opens a window, under running threads, and Pango takes its language
    // from it. The rest of the locale is left at "C", so that no decimal comma gets into a file.
    setlocale(LC_CTYPE, "");
    // A reader that has gone, or a file over the system's limit, is then a write that fails.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, argv, &error))
        return exit_with(EXIT_USAGE, error);
    if (options.version) {
        puts("halation " HALATION_VERSION);
        return EXIT_DONE;
    }
    return RUN[options.verb](&options);
}
