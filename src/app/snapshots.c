#include "app/snapshots.h"

#include "base/picture.h"

typedef struct {
    char *name;
    uint8_t *pixels;
    Size size;
} Snapshot;

static void write_snapshot(void *data, void *owner)
{
    Snapshot *snapshot = data;
    const Session *session = owner;
    g_autofree char *file = folders_file_name(snapshot->name, ".png", NULL);
    g_autofree char *path = g_build_filename(session->folders.snapshots, file, NULL);
    g_autoptr(GError) error = NULL;
    if (picture_save(path, snapshot->pixels, snapshot->size, &error))
        report_say("Saved %s", path);
    else
        report_mishap(session->report, error->message);
    g_free(snapshot->name);
    g_free(snapshot->pixels);
    g_free(snapshot);
}

void snapshots_init(Snapshots *snapshots, Session *session)
{
    *snapshots = (Snapshots){session, g_thread_pool_new(write_snapshot, session, 1, false, NULL)};
}

void snapshots_clear(Snapshots *snapshots)
{
    g_thread_pool_free(snapshots->writer, false, true);
}

char *snapshots_next(Snapshots *snapshots)
{
    bool is_behind = g_thread_pool_unprocessed(snapshots->writer) > 0;
    return is_behind ? NULL : session_take_snapshot(snapshots->session);
}

void snapshots_take(Snapshots *snapshots, const char *name, const Target *picture)
{
    Snapshot snapshot = {g_strdup(name), target_read(picture), picture->size};
    g_thread_pool_push(snapshots->writer, g_memdup2(&snapshot, sizeof snapshot), NULL);
}
