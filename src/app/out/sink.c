#include "app/out/sink.h"

#include "app/out/draft.h"
#include "app/out/interrupt.h"
#include "app/out/outlet.h"
#include "base/picture.h"

#include <string.h>

enum { FRAMES_IN_HAND = 3, GLANCE_MICROSECONDS = 20000 };

struct Sink {
    VideoJob job;
    const sigset_t *interruptions;
    GThreadPool *writer;
    GAsyncQueue *done; // a token for each task that the writer is through with
    int in_hand;
    atomic_bool gives_up, has_failed;

    // The writer's.
    Draft *draft;   // NULL for standard output
    Outlet *outlet; // NULL for PNG files
    int64_t number;
    uint8_t *rgba;
    GError *failure;
};

// The name, or the parts round its frame number: what is before, the digits, and what is after.
static GStrv split_name(const char *out)
{
    return g_regex_split_simple("%(0?[0-9]?)d(?=[^%]*$)", out, G_REGEX_RAW, 0);
}

bool sink_check(const char *out, bool several, GError **error)
{
    const VideoFormat *format = video_format_for(out);
    if (format)
        return format->best ||
               error_set(error, "%s is for playing; render to a file", format->name);
    if (strcmp(out, "-") == 0)
        return outlet_check_stdout(error);
    g_autofree char *lower = g_ascii_strdown(out, -1);
    g_auto(GStrv) parts = split_name(out);
    if (!g_str_has_suffix(lower, ".png"))
        return error_set(error, "OUT is x.png, x%%04d.png, x.mp4, x.webm, x.gif, x.mov, "
                                "or - for raw frames");
    if (several && !parts[1])
        return error_set(error, "several frames need a number in their name, as in x%%04d.png");
    return true;
}

static bool write_png(Sink *sink, GError **error)
{
    g_auto(GStrv) parts = split_name(sink->job.destination);
    g_autofree char *path =
        parts[1] ? g_strdup_printf("%s%0*" G_GINT64_FORMAT "%s", parts[0],
                                   (int)g_ascii_strtoll(parts[1], NULL, 10), sink->number, parts[2])
                 : g_strdup(parts[0]);
    sink->number++;
    g_autofree char *part = draft_add(sink->draft, path, error);
    return part && picture_save(part, sink->rgba, sink->job.size, error);
}

static bool write_frame(Sink *sink, const Capture *capture, GError **error)
{
    capture_to_rgba(capture, sink->rgba);
    return sink->outlet
               ? outlet_write(sink->outlet, sink->rgba, capture_length(capture->size), error)
               : write_png(sink, error);
}

// A task is a capture, or the sink itself for the end of them.
static void run_task(void *task, void *owner)
{
    Sink *sink = owner;
    g_autofree Capture *capture = task == sink ? NULL : task;
    if (!sink->has_failed && !sink->gives_up)
        sink->has_failed = capture ? !write_frame(sink, capture, &sink->failure)
                                   : sink->outlet && !outlet_finish(sink->outlet, &sink->failure);
    g_async_queue_push(sink->done, sink);
}

static bool open_destination(Sink *sink, GError **error)
{
    VideoJob job = sink->job;
    if (strcmp(job.destination, "-") == 0) {
        sink->outlet = outlet_new_stdout(&sink->gives_up);
        return true;
    }
    g_auto(GStrv) parts = split_name(job.destination);
    g_autofree char *folder = g_path_get_dirname(job.format ? job.destination : parts[0]);
    sink->draft = draft_new(folder, error);
    if (!sink->draft || !job.format)
        return sink->draft != NULL;
    g_autofree char *part = draft_add(sink->draft, job.destination, error);
    job.destination = part;
    sink->outlet = part ? outlet_new_ffmpeg(&job, &sink->gives_up, error) : NULL;
    return sink->outlet != NULL;
}

Sink *sink_open(const VideoJob *job, int64_t first_number, const sigset_t *interruptions,
                GError **error)
{
    g_autoptr(Sink) sink = g_new0(Sink, 1);
    sink->job = *job;
    sink->interruptions = interruptions;
    sink->number = first_number;
    sink->rgba = g_malloc(capture_length(job->size));
    sink->done = g_async_queue_new();
    sink->writer = g_thread_pool_new(run_task, sink, 1, true, NULL);
    return open_destination(sink, error) ? g_steal_pointer(&sink) : NULL;
}

void sink_free(Sink *sink)
{
    sink->gives_up = true;
    g_thread_pool_free(sink->writer, false, true);
    g_async_queue_unref(sink->done);
    g_clear_pointer(&sink->outlet, outlet_free);
    g_clear_pointer(&sink->draft, draft_free);
    g_clear_error(&sink->failure);
    g_free(sink->rgba);
    g_free(sink);
}

// Hands the task over, and waits until the writer has no more than `most` in hand.
static bool hand_over(Sink *sink, void *task, int most, GError **error)
{
    g_thread_pool_push(sink->writer, task, NULL);
    sink->in_hand++;
    while (!interrupt_has_come(sink->interruptions)) {
        if (sink->has_failed)
            return error_set(error, "%s", sink->failure->message);
        if (sink->in_hand <= most)
            return true;
        sink->in_hand -= g_async_queue_timeout_pop(sink->done, GLANCE_MICROSECONDS) != NULL;
    }
    return error_set(error, "the render was interrupted");
}

bool sink_put(Sink *sink, Capture *capture, GError **error)
{
    return hand_over(sink, capture, FRAMES_IN_HAND - 1, error);
}

bool sink_finish(Sink *sink, GError **error)
{
    return hand_over(sink, sink, 0, error) && (!sink->draft || draft_publish(sink->draft, error));
}
