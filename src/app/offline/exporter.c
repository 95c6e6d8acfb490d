#include "app/offline/exporter.h"

#include "app/offline/draft.h"
#include "app/offline/interrupt.h"
#include "app/out/frame_pipe.h"
#include "base/picture.h"

#include <string.h>

enum { FRAMES_IN_HAND = 3, GLANCE_MICROSECONDS = 20000 };

struct Exporter {
    VideoJob job;
    const sigset_t *interruptions;
    GThreadPool *writer;
    GAsyncQueue *done; // a token for each task that the writer is through with
    int in_hand;
    atomic_bool gives_up, has_failed;

    // The writer's.
    Draft *draft;      // NULL for standard output
    FramePipe *frames; // NULL for PNG files
    int64_t number;
    uint8_t *rgba;
    GError *failure;
};

// The name, or the parts round its frame number: what is before, the digits, and what is after.
static GStrv split_name(const char *out)
{
    return g_regex_split_simple("%(0?[0-9]?)d(?=[^%]*$)", out, G_REGEX_RAW, 0);
}

bool exporter_check(const char *out, bool several, GError **error)
{
    const VideoFormat *format = video_format_for(out);
    if (format)
        return format->best ||
               error_set(error, "%s is for playing; render to a file", format->name);
    if (strcmp(out, "-") == 0)
        return frame_pipe_check_stdout(error);
    g_autofree char *lower = g_ascii_strdown(out, -1);
    g_auto(GStrv) parts = split_name(out);
    if (!g_str_has_suffix(lower, ".png"))
        return error_set(error, "OUT is x.png, x%%04d.png, x.mp4, x.webm, x.gif, x.mov, "
                                "or - for raw frames");
    if (several && !parts[1])
        return error_set(error, "several frames need a number in their name, as in x%%04d.png");
    return true;
}

static bool write_png(Exporter *exporter, GError **error)
{
    g_auto(GStrv) parts = split_name(exporter->job.destination);
    g_autofree char *path = parts[1] ? g_strdup_printf("%s%0*" G_GINT64_FORMAT "%s", parts[0],
                                                       (int)g_ascii_strtoll(parts[1], NULL, 10),
                                                       exporter->number, parts[2])
                                     : g_strdup(parts[0]);
    exporter->number++;
    g_autofree char *part = draft_add(exporter->draft, path, error);
    return part && picture_save(part, exporter->rgba, exporter->job.size, error);
}

static bool write_frame(Exporter *exporter, const Capture *capture, GError **error)
{
    capture_to_rgba(capture, exporter->rgba);
    return exporter->frames ? frame_pipe_write(exporter->frames, exporter->rgba,
                                               capture_length(capture->size), error)
                            : write_png(exporter, error);
}

// A task is a capture, or the exporter itself for the end of them.
static void run_task(void *task, void *owner)
{
    Exporter *exporter = owner;
    g_autofree Capture *capture = task == exporter ? NULL : task;
    if (!exporter->has_failed && !exporter->gives_up)
        exporter->has_failed =
            capture ? !write_frame(exporter, capture, &exporter->failure)
                    : exporter->frames && !frame_pipe_finish(exporter->frames, &exporter->failure);
    g_async_queue_push(exporter->done, exporter);
}

static bool open_destination(Exporter *exporter, GError **error)
{
    VideoJob job = exporter->job;
    if (strcmp(job.destination, "-") == 0) {
        exporter->frames = frame_pipe_new_stdout(&exporter->gives_up);
        return true;
    }
    g_auto(GStrv) parts = split_name(job.destination);
    g_autofree char *folder = g_path_get_dirname(job.format ? job.destination : parts[0]);
    exporter->draft = draft_new(folder, error);
    if (!exporter->draft || !job.format)
        return exporter->draft != NULL;
    g_autofree char *part = draft_add(exporter->draft, job.destination, error);
    job.destination = part;
    exporter->frames = part ? frame_pipe_new_ffmpeg(&job, &exporter->gives_up, error) : NULL;
    return exporter->frames != NULL;
}

Exporter *exporter_open(const VideoJob *job, int64_t first_number, const sigset_t *interruptions,
                        GError **error)
{
    g_autoptr(Exporter) exporter = g_new0(Exporter, 1);
    exporter->job = *job;
    exporter->interruptions = interruptions;
    exporter->number = first_number;
    exporter->rgba = g_malloc(capture_length(job->size));
    exporter->done = g_async_queue_new();
    exporter->writer = g_thread_pool_new(run_task, exporter, 1, true, NULL);
    return open_destination(exporter, error) ? g_steal_pointer(&exporter) : NULL;
}

void exporter_free(Exporter *exporter)
{
    exporter->gives_up = true;
    g_thread_pool_free(exporter->writer, false, true);
    g_async_queue_unref(exporter->done);
    g_clear_pointer(&exporter->frames, frame_pipe_free);
    g_clear_pointer(&exporter->draft, draft_free);
    g_clear_error(&exporter->failure);
    g_free(exporter->rgba);
    g_free(exporter);
}

// Hands the task over, and waits until the writer has no more than `most` in hand.
static bool hand_over(Exporter *exporter, void *task, int most, GError **error)
{
    g_thread_pool_push(exporter->writer, task, NULL);
    exporter->in_hand++;
    while (!interrupt_has_come(exporter->interruptions)) {
        if (exporter->has_failed)
            return error_set(error, "%s", exporter->failure->message);
        if (exporter->in_hand <= most)
            return true;
        exporter->in_hand -= g_async_queue_timeout_pop(exporter->done, GLANCE_MICROSECONDS) != NULL;
    }
    return error_set(error, "the render was interrupted");
}

bool exporter_put(Exporter *exporter, Capture *capture, GError **error)
{
    return hand_over(exporter, capture, FRAMES_IN_HAND - 1, error);
}

bool exporter_finish(Exporter *exporter, GError **error)
{
    return hand_over(exporter, exporter, 0, error) &&
           (!exporter->draft || draft_publish(exporter->draft, error));
}
