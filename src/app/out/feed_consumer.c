#include "app/out/feed_consumer.h"

#include "app/out/frame_pipe.h"
#include "app/out/take.h"
#include "base/report.h"
#include "render/gl/readback.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 2 * G_USEC_PER_SEC };

struct Consumer {
    VideoJob job;
    const atomic_bool *gives_up;
    FramePipe *frames; // NULL while there is nobody
    GError *absence;   // why not
    int64_t next_try;
    char *take; // the file being written, or NULL
    int take_descriptor;
    bool was_used;
};

static bool is_named_pipe(const char *path)
{
    GStatBuf info;
    return g_stat(path, &info) == 0 && S_ISFIFO(info.st_mode);
}

bool consumer_check(const char *out, bool has_alpha, GError **error)
{
    if (strcmp(out, "-") == 0)
        return frame_pipe_check_stdout(error);
    if (is_named_pipe(out))
        return true;
    const VideoFormat *format = video_format_for(out);
    if (!format || !format->live || (format->kind == VIDEO_FILE && strstr(out, "://")))
        return error_set(error, "while playing, OUT is x.mp4, x.webm, x.mov, an rtmp, srt, udp or "
                                "tcp URL, /dev/videoN, or a named pipe or - for raw frames");
    return video_format_check_alpha(format, has_alpha, error);
}

static FramePipe *open_pipe(const Consumer *consumer, GError **error)
{
    const char *path = consumer->job.destination;
    int descriptor = g_open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC, 0);
    if (descriptor >= 0)
        return frame_pipe_new(descriptor, consumer->gives_up);
    error_format(error, "%s: %s", path, errno == ENXIO ? "nobody is reading" : g_strerror(errno));
    return NULL;
}

static bool start_ffmpeg(Consumer *consumer, GError **error)
{
    VideoJob *job = &consumer->job;
    if (job->format->kind == VIDEO_FILE) {
        consumer->take_descriptor = take_open(job->destination, &consumer->take, error);
        if (!consumer->take)
            return false;
        job->destination = consumer->take;
    }
    consumer->frames = frame_pipe_new_ffmpeg(job, consumer->gives_up, error);
    return consumer->frames != NULL;
}

Consumer *consumer_open(const VideoJob *job, const atomic_bool *gives_up, GError **error)
{
    Consumer *consumer = g_new0(Consumer, 1);
    consumer->job = *job;
    consumer->gives_up = gives_up;
    consumer->job.format =
        is_named_pipe(job->destination) ? NULL : video_format_for(job->destination);
    if (strcmp(job->destination, "-") == 0) {
        consumer->frames = frame_pipe_new_stdout(gives_up);
    } else if (consumer->job.format && !start_ffmpeg(consumer, error)) {
        consumer_close(consumer);
        return NULL;
    }
    return consumer;
}

void consumer_close(Consumer *consumer)
{
    g_autoptr(GError) error = NULL;
    bool finishes = consumer->frames && consumer->was_used;
    if (finishes && !frame_pipe_finish(consumer->frames, &error))
        report_say("%s", error->message);
    else if (finishes && consumer->take)
        report_say("Saved %s", consumer->take);
    g_clear_pointer(&consumer->frames, frame_pipe_free);
    if (consumer->take && !consumer->was_used)
        g_unlink(consumer->take);
    if (consumer->take)
        close(consumer->take_descriptor);
    g_free(consumer->take);
    g_clear_error(&consumer->absence);
    g_free(consumer);
}

static void try_again(Consumer *consumer)
{
    const VideoJob *job = &consumer->job;
    bool is_for_good = consumer->take || strcmp(job->destination, "-") == 0;
    if (is_for_good || (job->format && g_get_monotonic_time() < consumer->next_try))
        return;
    g_clear_error(&consumer->absence);
    consumer->next_try = g_get_monotonic_time() + RETRY_MICROSECONDS;
    consumer->frames = job->format
                           ? frame_pipe_new_ffmpeg(job, consumer->gives_up, &consumer->absence)
                           : open_pipe(consumer, &consumer->absence);
}

bool consumer_write(Consumer *consumer, const uint8_t *rgba, GError **error)
{
    consumer->was_used = true;
    if (!consumer->frames)
        try_again(consumer);
    if (consumer->frames &&
        !frame_pipe_write(consumer->frames, rgba, capture_length(consumer->job.size),
                          &consumer->absence)) {
        g_clear_pointer(&consumer->frames, frame_pipe_free);
        consumer->next_try = g_get_monotonic_time() + RETRY_MICROSECONDS;
    }
    return consumer->frames || error_set(error, "%s", consumer->absence->message);
}
