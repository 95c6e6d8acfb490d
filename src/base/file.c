#include "base/file.h"

#include "base/names.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <uv.h>

enum { NAME_LIMIT = 100 };

int file_line_at(const char *text, const char *end)
{
    int line = 1;
    for (; text < end; text++)
        line += *text == '\n';
    return line;
}

static bool check_readable(const char *path, size_t limit, GError **error)
{
    GStatBuf info;
    if (g_stat(path, &info) != 0)
        return error_set(error, "%s:1: cannot read the file: %s", path, g_strerror(errno));
    if (!S_ISREG(info.st_mode))
        return error_set(error, "%s:1: not a plain file", path);
    if ((size_t)info.st_size > limit)
        return error_set(error, "%s:1: the file is over the limit of %zu KB", path, limit / 1024);
    return true;
}

GBytes *file_read_bytes(const char *path, size_t limit, GError **error)
{
    char *bytes = NULL;
    size_t size = 0;
    if (!check_readable(path, limit, error) || !g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    return g_bytes_new_take(bytes, size);
}

// It ends with a zero, which its size leaves out.
static const char *text_of(GBytes *file)
{
    return g_bytes_get_size(file) > 0 ? g_bytes_get_data(file, NULL) : "";
}

static char *without_bom_and_cr(const char *raw)
{
    GString *text = g_string_sized_new(strlen(raw));
    for (const char *c = raw + (g_str_has_prefix(raw, "\uFEFF") ? 3 : 0); *c; c++) {
        if (c[0] != '\r' || c[1] != '\n')
            g_string_append_c(text, *c == '\r' ? '\n' : *c);
    }
    return g_string_free(text, false);
}

char *file_read_text(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) file = file_read_bytes(path, limit, error);
    if (!file)
        return NULL;
    size_t size = g_bytes_get_size(file);
    const char *bytes = text_of(file);
    const char *invalid = NULL;
    if (g_utf8_validate_len(bytes, size, &invalid))
        return without_bom_and_cr(bytes);
    error_format(error, "%s:%d: not UTF-8 text; save the file as UTF-8", path,
                 file_line_at(bytes, invalid));
    return NULL;
}

char *file_read_loose_text(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) file = file_read_bytes(path, limit, error);
    if (!file)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(text_of(file), (gssize)g_bytes_get_size(file));
    return without_bom_and_cr(valid);
}

bool file_make_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
}

bool file_write(const char *path, const void *data, size_t size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return file_make_folder(folder, error) &&
           g_file_set_contents_full(path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, error);
}

void file_remove_tree(const char *path)
{
    if (g_remove(path) == 0 || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inside = g_build_filename(path, name, NULL);
        file_remove_tree(inside);
    }
    g_rmdir(path);
}

int64_t file_time(const char *path)
{
    uv_fs_t request;
    bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    uv_timespec_t time = exists ? request.statbuf.st_mtim : (uv_timespec_t){0};
    uv_fs_req_cleanup(&request);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

char *file_state_path(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *rest = g_strdup_vprintf(format, args);
    va_end(args);
    return g_build_filename(g_get_user_state_dir(), "halation", rest, NULL);
}

static char *sort_key(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_collate_key_for_filename(folded, -1);
}

static int compare_names(const void *a, const void *b)
{
    g_autofree char *key_a = sort_key(*(char *const *)a);
    g_autofree char *key_b = sort_key(*(char *const *)b);
    return strcmp(key_a, key_b);
}

GPtrArray *file_list(const char *folder)
{
    GPtrArray *names = names_new();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (name[0] != '.' && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool file_check_name(const char *name, GError **error)
{
    if (!*name)
        return error_set(error, "the name is empty");
    if (strlen(name) > NAME_LIMIT)
        return error_set(error, "the name is over the limit of %d bytes", NAME_LIMIT);
    for (const char *c = name; *c; c++) {
        if (*name == '.' || strchr("/\\:", *c) || g_ascii_iscntrl(*c))
            return error_set(error, "\"%s\" must be a plain name, not a path", name);
    }
    return true;
}
