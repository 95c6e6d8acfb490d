#include "look/files.h"

#include "base/file.h"
#include "base/names.h"

#include <string.h>

static bool exists(Watch *watch, const char *path)
{
    if (watch)
        watch_add(watch, path);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *look_files_find(LookFiles *files, const char *from, const char *name, GError **error)
{
    g_autofree char *beside = g_path_get_dirname(from);
    const char *const *next = files->roots;
    for (const char *folder = beside; folder; folder = *next++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (exists(files->watch, path))
            return g_steal_pointer(&path);
    }
    error_format(error, "cannot find the file \"%s\"", name);
    return NULL;
}

char *look_files_read(LookFiles *files, const char *path, GError **error)
{
    if (files->watch)
        watch_add(files->watch, path);
    char *text = file_read_text(path, LOOK_FILE_LIMIT, error);
    if (text && !text[strspn(text, " \t\n")]) {
        error_format(error, "%s:1: the file is empty", path);
        g_clear_pointer(&text, g_free);
    }
    if (text)
        g_checksum_update(files->digest, (const guchar *)text, (gssize)strlen(text) + 1);
    return text;
}

GPtrArray *look_files_list(const char *root, Watch *watch)
{
    GPtrArray *paths = names_new();
    if (!exists(watch, root))
        return paths;
    g_autoptr(GPtrArray) names = file_list(root);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        g_autofree char *manifest = g_build_filename(path, "look.json", NULL);
        g_autofree char *lower = g_ascii_strdown(path, -1);
        if (g_str_has_suffix(lower, ".frag"))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (g_file_test(path, G_FILE_TEST_IS_DIR) && exists(watch, manifest))
            g_ptr_array_add(paths, g_steal_pointer(&manifest));
    }
    return paths;
}

char *look_files_name(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    bool is_folder = g_str_has_suffix(whole, ".json");
    char *end = strrchr(whole, is_folder ? G_DIR_SEPARATOR : '.');
    if (end)
        *end = '\0';
    g_autofree char *name = g_path_get_basename(whole);
    return g_ascii_strdown(name, -1);
}
