#include "look/files.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "look/foreign/shadertoy.h"
#include "param/registry.h"

#include <string.h>

enum { FOLDER_DEPTH_LIMIT = 4, NAME_LENGTH = 44 }; // which leaves room for a number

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

static char *read_with(char *(*read)(const char *, size_t, GError **), LookFiles *files,
                       const char *path, GError **error)
{
    if (files->watch)
        watch_add(files->watch, path);
    char *text = read(path, LOOK_FILE_LIMIT, error);
    if (text && !text[strspn(text, " \t\n")]) {
        error_format(error, "%s:1: the file is empty", path);
        g_clear_pointer(&text, g_free);
    }
    if (text)
        g_checksum_update(files->digest, (const guchar *)text, (gssize)strlen(text) + 1);
    return text;
}

char *look_files_read(LookFiles *files, const char *path, GError **error)
{
    return read_with(file_read_text, files, path, error);
}

char *look_files_read_loosely(LookFiles *files, const char *path, GError **error)
{
    return read_with(file_read_loose_text, files, path, error);
}

GBytes *look_files_read_image(LookFiles *files, const char *path, GError **error)
{
    GBytes *file = file_read_bytes(path, IMAGE_FILE_LIMIT, error);
    if (file)
        g_checksum_update(files->digest, g_bytes_get_data(file, NULL),
                          (gssize)g_bytes_get_size(file));
    return file;
}

char *look_files_sibling(LookFiles *files, const char *path, const char *suffix)
{
    g_autofree char *upper = g_ascii_strup(suffix, -1);
    const char *const suffixes[] = {suffix, upper};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *sibling = g_strdup_printf("%.*s%s", (int)(dot - path), path, suffixes[i]);
        if (exists(files->watch, sibling))
            return g_steal_pointer(&sibling);
    }
    return NULL;
}

// Any other .glsl file is there to be included.
static bool is_pasted_glsl(const char *path, Watch *watch)
{
    return path_has_suffix(path, ".glsl") && exists(watch, path) && shadertoy_recognise(path);
}

// `own` gets those in our format, which are only looked for at the top.
static void list_folder(const char *folder, int depth, Watch *watch, GPtrArray *own, GPtrArray *isf)
{
    g_autoptr(GPtrArray) names = file_list(folder);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *manifest = g_build_filename(path, "look.json", NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (!is_folder && path_has_suffix(path, ".fs"))
            g_ptr_array_add(isf, g_steal_pointer(&path));
        else if (depth == 0 && is_folder && exists(watch, manifest))
            g_ptr_array_add(own, g_steal_pointer(&manifest));
        else if (depth == 0 && (path_has_suffix(path, ".frag") || is_pasted_glsl(path, watch)))
            g_ptr_array_add(own, g_steal_pointer(&path));
        else if (is_folder && depth < FOLDER_DEPTH_LIMIT && exists(watch, path) &&
                 (depth == 0 || !g_file_test(path, G_FILE_TEST_IS_SYMLINK))) // it may be a loop
            list_folder(path, depth + 1, watch, own, isf);
    }
}

GPtrArray *look_files_list(const char *root, Watch *watch)
{
    GPtrArray *paths = names_new();
    GPtrArray *isf = names_new();
    if (exists(watch, root))
        list_folder(root, 0, watch, paths, isf);
    g_ptr_array_extend_and_steal(paths, isf);
    return paths;
}

// Accents are dropped, and each run of other signs becomes one underscore.
static char *as_address_part(const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    GString *part = g_string_new(NULL);
    bool has_gap = false;
    for (const char *c = ascii; *c && part->len < NAME_LENGTH; c++) {
        bool is_plain = g_ascii_isalnum(*c) || strchr("_-", *c);
        if (is_plain && has_gap && part->len > 0)
            g_string_append_c(part, '_');
        if (is_plain)
            g_string_append_c(part, g_ascii_tolower(*c));
        has_gap = !is_plain;
    }
    if (part->len == 0)
        g_string_printf(part, "shader_%04x", g_str_hash(name) & 0xffff);
    return g_string_free(part, false);
}

char *look_files_name(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    bool is_folder = g_str_has_suffix(whole, ".json");
    char *end = strrchr(whole, is_folder ? G_DIR_SEPARATOR : '.');
    if (end)
        *end = '\0';
    g_autofree char *name = g_filename_display_basename(whole);
    return is_folder || address_check_name(name, NULL) ? g_ascii_strdown(name, -1)
                                                       : as_address_part(name);
}
