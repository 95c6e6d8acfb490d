#include "base/path.h"

#include <glib.h>

bool path_has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

bool path_is_inside(const char *path, const char *folder)
{
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    return g_str_has_prefix(file, root) && G_IS_DIR_SEPARATOR(file[strlen(root)]);
}
