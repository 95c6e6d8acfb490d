#include "app/out/feed_pacer.h"

#include "app/out/feed_consumer.h"

#include <math.h>

static const char SUBJECT[] = "the frames going out";
// In seconds: how long a tick waits for its picture; how late it may be and still be made up for;
// and how long a consumer must be well to be called so.
static const double PATIENCE = 0.15, LONGEST_DEBT = 2, CONVALESCENCE = 3;
// Seconds to finish in, once the show is over.
enum { ENCODER_FAREWELL = 20, READER_FAREWELL = 2 };
// Pictures wait through a consumer's hiccup, such as ffmpeg's start, while they fit in this.
static const double QUEUE_BYTES = 256e6, QUEUE_SECONDS = 1;

typedef struct {
    Capture *capture;
    int64_t tick;
} Picture;

struct Pacer {
    VideoJob job;
    Report *report;
    Consumer *consumer;
    GThread *thread;
    atomic_bool gives_up;

    GMutex lock; // never held over a write, for all below
    GCond changed;
    GQueue pictures, spares;  // of Picture and of Capture
    int64_t started, stopped; // on the monotonic clock, or 0
    int64_t dropped;
    double well_from; // the tick at which a complaint is taken back, or 0 if there is none
    bool has_finished;
};

static double clock_of(const Pacer *pacer)
{
    int64_t now = pacer->stopped ? pacer->stopped : g_get_monotonic_time();
    return (double)(now - pacer->started) / G_USEC_PER_SEC * pacer->job.fps;
}

static int64_t time_of(const Pacer *pacer, double tick)
{
    return pacer->started + llround(tick / pacer->job.fps * G_USEC_PER_SEC);
}

// With the lock. It stands until the consumer has been well for a while.
static void complain(Pacer *pacer, const char *message)
{
    if (message || pacer->well_from == 0)
        report_problem(pacer->report, SUBJECT,
                       message ? message : "the reader of -o is too slow, and frames are dropped");
    pacer->well_from = clock_of(pacer) + CONVALESCENCE * pacer->job.fps;
}

// With the lock: the newest picture that is due by `tick`, or NULL.
static Capture *take_due(Pacer *pacer, int64_t tick)
{
    Capture *newest = NULL;
    for (Picture *next; (next = g_queue_peek_head(&pacer->pictures)) && next->tick <= tick;) {
        if (newest)
            g_queue_push_head(&pacer->spares, newest);
        newest = next->capture;
        g_free(g_queue_pop_head(&pacer->pictures));
    }
    return newest;
}

// Waits until there is something to write for `*tick`, which it moves on if that is long gone.
// `*capture` is left NULL for a repeat. False at the end.
static bool wait_for_tick(Pacer *pacer, int64_t *tick, Capture **capture)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    double fps = pacer->job.fps;
    const Picture *next = NULL;
    while (!(next = g_queue_peek_head(&pacer->pictures)) && !pacer->stopped) {
        int64_t deadline = time_of(pacer, (double)*tick + 2 + PATIENCE * fps);
        if (*tick == 0)
            g_cond_wait(&pacer->changed, &pacer->lock);
        else if (!g_cond_wait_until(&pacer->changed, &pacer->lock, deadline))
            break;
    }
    double now = clock_of(pacer);
    if (pacer->stopped && !next && (*tick == 0 || (double)*tick > now))
        return false;
    if (now - (double)*tick > (LONGEST_DEBT + PATIENCE) * fps + 2) {
        *tick = (int64_t)now;
        complain(pacer, NULL);
    }
    *capture = take_due(pacer, *tick);
    return !pacer->gives_up;
}

static void note_outcome(Pacer *pacer, Capture *used, const GError *error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    if (used)
        g_queue_push_head(&pacer->spares, used);
    if (error && !pacer->stopped) {
        g_autofree char *message = g_strconcat("no frames are going out: ", error->message, NULL);
        complain(pacer, message);
    } else if (pacer->well_from > 0 && clock_of(pacer) > pacer->well_from) {
        pacer->well_from = 0;
        report_problem(pacer->report, SUBJECT, NULL);
    }
}

static void *run(void *data)
{
    Pacer *pacer = data;
    g_autofree uint8_t *rgba = g_malloc0(capture_length(pacer->job.size));
    Capture *capture = NULL;
    for (int64_t tick = 0; wait_for_tick(pacer, &tick, &capture); tick++) {
        if (capture)
            capture_to_rgba(capture, rgba);
        g_autoptr(GError) error = NULL;
        consumer_write(pacer->consumer, rgba, &error);
        note_outcome(pacer, g_steal_pointer(&capture), error);
    }
    g_free(capture);
    consumer_close(pacer->consumer);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    pacer->has_finished = true;
    g_cond_broadcast(&pacer->changed);
    return NULL;
}

Pacer *pacer_start(const VideoJob *job, Report *report, GError **error)
{
    g_autofree Pacer *pacer = g_new0(Pacer, 1);
    pacer->job = *job;
    pacer->report = report;
    pacer->consumer = consumer_open(job, &pacer->gives_up, error);
    if (!pacer->consumer)
        return NULL;
    g_mutex_init(&pacer->lock);
    g_cond_init(&pacer->changed);
    pacer->thread = g_thread_new("pacer", run, pacer);
    return g_steal_pointer(&pacer);
}

void pacer_stop(Pacer *pacer)
{
    const VideoFormat *format = video_format_for(pacer->job.destination);
    int farewell = format && format->kind == VIDEO_FILE ? ENCODER_FAREWELL : READER_FAREWELL;
    g_mutex_lock(&pacer->lock);
    pacer->stopped = g_get_monotonic_time();
    int64_t deadline = pacer->stopped + farewell * G_TIME_SPAN_SECOND;
    g_cond_broadcast(&pacer->changed);
    while (!pacer->has_finished && g_cond_wait_until(&pacer->changed, &pacer->lock, deadline))
        continue;
    g_mutex_unlock(&pacer->lock);
    pacer->gives_up = true;
    g_thread_join(pacer->thread);

    if (pacer->dropped > 0)
        report_say("%" G_GINT64_FORMAT " frames were dropped on their way out", pacer->dropped);
    g_free(take_due(pacer, INT64_MAX));
    g_queue_clear_full(&pacer->spares, g_free);
    g_cond_clear(&pacer->changed);
    g_mutex_clear(&pacer->lock);
    g_free(pacer);
}

bool pacer_has_room(Pacer *pacer)
{
    double fitting = QUEUE_BYTES / (double)capture_length(pacer->job.size);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    if (pacer->pictures.length < fmax(fmin(fitting, QUEUE_SECONDS * pacer->job.fps), 2))
        return true;
    pacer->dropped++;
    complain(pacer, NULL);
    return false;
}

double pacer_clock(Pacer *pacer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    if (pacer->started == 0)
        pacer->started = g_get_monotonic_time();
    return clock_of(pacer);
}

Capture *pacer_borrow(Pacer *pacer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    Capture *spare = g_queue_pop_head(&pacer->spares);
    return spare ? spare : capture_new(pacer->job.size);
}

void pacer_give(Pacer *pacer, Capture *capture, int64_t tick)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pacer->lock);
    g_queue_push_tail(&pacer->pictures, g_memdup2(&(Picture){capture, tick}, sizeof(Picture)));
    g_cond_broadcast(&pacer->changed);
}
