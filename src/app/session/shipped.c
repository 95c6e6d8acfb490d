#include "app/session/shipped.h"

#include <glib.h>
#include <limits.h>
#include <uv.h>

// In a build, HALATION_DATA_DIR is the source tree. In the program that is installed it is relative
// to the program, so that an installation can be moved.
char *shipped_folder(const char *name)
{
    char program[PATH_MAX] = "/";
    uv_exepath(program, &(size_t){sizeof program});
    g_autofree char *bin = g_path_get_dirname(program);
    g_autofree char *folder = g_build_filename(HALATION_DATA_DIR, name, NULL);
    return g_canonicalize_filename(folder, bin);
}
