#include "app/verbs.h"

ExitStatus run_layout(const Options *options G_GNUC_UNUSED)
{
    return EXIT_FAILED;
}
