#include "base/watch.h"

#include <string.h>
#include <uv.h>

// File times move in ticks of a few milliseconds, so two saves within one tick can look alike.
// A stamp this young is marked, and counts as a change when it has aged.
static const int64_t YOUNG_MICROSECONDS = 20000;

typedef struct {
    int64_t inode, size, changed, young;
} Stamp;

struct Watch {
    GHashTable *stamps; // path to Stamp
};

static Stamp stamp_of(const char *path)
{
    Stamp stamp = {0};
    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
        const uv_stat_t *info = &request.statbuf;
        stamp.inode = (int64_t)info->st_ino;
        stamp.size = (int64_t)info->st_size;
        stamp.changed = info->st_ctim.tv_sec * G_USEC_PER_SEC + info->st_ctim.tv_nsec / 1000;
        stamp.young = ABS(g_get_real_time() - stamp.changed) < YOUNG_MICROSECONDS;
    }
    uv_fs_req_cleanup(&request);
    return stamp;
}

Watch *watch_new(void)
{
    Watch *watch = g_new(Watch, 1);
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void watch_free(Watch *watch)
{
    g_hash_table_unref(watch->stamps);
    g_free(watch);
}

Watch *watch_renew(Watch **watch)
{
    g_clear_pointer(watch, watch_free);
    return *watch = watch_new();
}

void watch_add(Watch *watch, const char *path)
{
    if (g_hash_table_contains(watch->stamps, path))
        return;
    Stamp stamp = stamp_of(path);
    g_hash_table_insert(watch->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
}

static gboolean differs(void *path, void *stamp, void *unused G_GNUC_UNUSED)
{
    Stamp now = stamp_of(path);
    return memcmp(&now, stamp, sizeof now) != 0;
}

bool watch_changed(const Watch *watch)
{
    return g_hash_table_find(watch->stamps, differs, NULL) != NULL;
}

const char **watch_paths(const Watch *watch)
{
    return (const char **)g_hash_table_get_keys_as_array(watch->stamps, NULL);
}
