#include "look/archive.h"

#include "base/file.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

enum { VERSIONS_KEPT = 4, NOTE_LIMIT = 4096, KEY_LENGTH = 12 };

// A version is a folder that mirrors the look's files at their whole paths, so that it loads like
// any look. This file in it holds the look's own path, and its time says when the version last ran.
static const char ORIGIN[] = ".origin";

static char *versions_folder(const char *name, const char *const *roots)
{
    g_autofree char *root = g_canonicalize_filename(roots[0], NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA1, root, -1);
    return file_state_path("looks/%.*s/%s", KEY_LENGTH, key, name);
}

static char *mirrored(const char *version, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_build_filename(version, g_path_skip_root(whole), NULL);
}

// NULL unless the copy is whole.
static Look *load_version(const char *version, const char *const *roots)
{
    g_autofree char *note = g_build_filename(version, ORIGIN, NULL);
    g_autofree char *origin = file_read_text(note, NOTE_LIMIT, NULL);
    if (!origin)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *roots; roots++) {
        g_autofree char *root = mirrored(version, *roots);
        g_strv_builder_add(builder, root);
    }
    g_auto(GStrv) mirrors = g_strv_builder_end(builder);
    g_autofree char *path = mirrored(version, origin);
    g_autoptr(Look) look = look_load(path, (const char *const *)mirrors, NULL, NULL);
    return look && g_str_has_suffix(version, look->digest) ? g_steal_pointer(&look) : NULL;
}

static bool is_whole(const char *version, const char *const *roots)
{
    g_autoptr(Look) look = load_version(version, roots);
    return look != NULL;
}

static int64_t last_run(const char *version)
{
    g_autofree char *origin = g_build_filename(version, ORIGIN, NULL);
    return file_time(origin);
}

static int newest_first(const void *a, const void *b)
{
    int64_t lead = last_run(*(char *const *)b) - last_run(*(char *const *)a);
    return (lead > 0) - (lead < 0);
}

static GPtrArray *list_versions(const char *kept)
{
    g_autoptr(GPtrArray) digests = file_list(kept);
    GPtrArray *versions = names_new();
    for (unsigned i = 0; i < digests->len; i++)
        g_ptr_array_add(versions, g_build_filename(kept, digests->pdata[i], NULL));
    g_ptr_array_sort(versions, newest_first);
    return versions;
}

// Not flushed to the disk, which would hold up the next edit: the digest shows a torn copy.
static void write_quickly(const char *path, const char *bytes, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static void copy_files(const char *version, const Watch *watch)
{
    g_autofree const char **paths = watch_paths(watch);
    for (const char **path = paths; *path; path++) {
        g_autofree char *copy = mirrored(version, *path);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (g_file_test(*path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(*path, &bytes, &size, NULL))
            write_quickly(copy, bytes, size);
    }
}

void archive_keep(const Look *look, const char *const *roots, const Watch *watch)
{
    g_autofree char *kept = versions_folder(look->name, roots);
    g_autofree char *version = g_build_filename(kept, look->digest, NULL);
    g_autofree char *note = g_build_filename(version, ORIGIN, NULL);
    if (is_whole(version, roots)) {
        g_utime(note, NULL);
        return;
    }
    g_autofree char *origin = g_canonicalize_filename(look->path, NULL);
    copy_files(version, watch);
    write_quickly(note, origin, strlen(origin));
    if (!is_whole(version, roots))
        file_remove_tree(version);

    g_autoptr(GPtrArray) versions = list_versions(kept);
    for (unsigned i = VERSIONS_KEPT; i < versions->len; i++)
        file_remove_tree(versions->pdata[i]);
}

Look *archive_recall(const char *name, const char *const *roots)
{
    g_autofree char *kept = versions_folder(name, roots);
    g_autoptr(GPtrArray) versions = list_versions(kept);
    for (unsigned i = 0; i < versions->len; i++) {
        g_autoptr(Look) look = load_version(versions->pdata[i], roots);
        if (look && archive_check(look, NULL))
            return g_steal_pointer(&look);
    }
    return NULL;
}

bool archive_set_aside(const char *digest, const char *cause, GError **error)
{
    g_autofree char *mark = file_state_path("aside/%s", digest);
    return file_write(mark, cause, strlen(cause), error);
}

bool archive_check(const Look *look, GError **error)
{
    g_autofree char *mark = file_state_path("aside/%s", look->digest);
    g_autofree char *cause = file_read_text(mark, NOTE_LIMIT, NULL);
    return !cause || error_set(error, "%s:1: this version %s, and is set aside until it is edited",
                               look->path, cause);
}
