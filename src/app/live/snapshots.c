#include "app/live/snapshots.h"

#include "base/picture.h"
#include "render/gl/readback.h"

typedef struct {
    char *name;
    Capture *capture;
} Snapshot;

static void write_snapshot(void *data, void *owner)
{
    Snapshot *snapshot = data;
    const Session *session = owner;
    g_autofree char *file = folders_file_name(snapshot->name, ".png", NULL);
    g_autofree char *path = g_build_filename(session->folders.snapshots, file, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree uint8_t *rgba = g_malloc(capture_length(snapshot->capture->size));
    capture_to_rgba(snapshot->capture, rgba);
    if (picture_save(path, rgba, snapshot->capture->size, &error))
        report_say("Saved %s", path);
    else
        report_mishap(session->report, error->message);
    g_free(snapshot->name);
    g_free(snapshot->capture);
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

void snapshots_take(Snapshots *snapshots, const char *name, const Target *picture, bool has_alpha)
{
    Snapshot snapshot = {g_strdup(name), capture_read(picture, has_alpha)};
    g_thread_pool_push(snapshots->writer, g_memdup2(&snapshot, sizeof snapshot), NULL);
}
