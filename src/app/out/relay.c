#include "app/out/relay.h"

#include "app/out/consumer.h"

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

struct Relay {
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

static double clock_of(const Relay *relay)
{
    int64_t now = relay->stopped ? relay->stopped : g_get_monotonic_time();
    return (double)(now - relay->started) / G_USEC_PER_SEC * relay->job.fps;
}

static int64_t time_of(const Relay *relay, double tick)
{
    return relay->started + llround(tick / relay->job.fps * G_USEC_PER_SEC);
}

// With the lock. It stands until the consumer has been well for a while.
static void complain(Relay *relay, const char *message)
{
    if (message || relay->well_from == 0)
        report_problem(relay->report, SUBJECT,
                       message ? message : "the reader of -o is too slow, and frames are dropped");
    relay->well_from = clock_of(relay) + CONVALESCENCE * relay->job.fps;
}

// With the lock: the newest picture that is due by `tick`, or NULL.
static Capture *take_due(Relay *relay, int64_t tick)
{
    Capture *newest = NULL;
    for (Picture *next; (next = g_queue_peek_head(&relay->pictures)) && next->tick <= tick;) {
        if (newest)
            g_queue_push_head(&relay->spares, newest);
        newest = next->capture;
        g_free(g_queue_pop_head(&relay->pictures));
    }
    return newest;
}

// Waits until there is something to write for `*tick`, which it moves on if that is long gone.
// `*capture` is left NULL for a repeat. False at the end.
static bool wait_for_tick(Relay *relay, int64_t *tick, Capture **capture)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    double fps = relay->job.fps;
    const Picture *next = NULL;
    while (!(next = g_queue_peek_head(&relay->pictures)) && !relay->stopped) {
        int64_t deadline = time_of(relay, (double)*tick + 2 + PATIENCE * fps);
        if (*tick == 0)
            g_cond_wait(&relay->changed, &relay->lock);
        else if (!g_cond_wait_until(&relay->changed, &relay->lock, deadline))
            break;
    }
    double now = clock_of(relay);
    if (relay->stopped && !next && (*tick == 0 || (double)*tick > now))
        return false;
    if (now - (double)*tick > (LONGEST_DEBT + PATIENCE) * fps + 2) {
        *tick = (int64_t)now;
        complain(relay, NULL);
    }
    *capture = take_due(relay, *tick);
    return !relay->gives_up;
}

static void note_outcome(Relay *relay, Capture *used, const GError *error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    if (used)
        g_queue_push_head(&relay->spares, used);
    if (error && !relay->stopped) {
        g_autofree char *message = g_strconcat("no frames are going out: ", error->message, NULL);
        complain(relay, message);
    } else if (relay->well_from > 0 && clock_of(relay) > relay->well_from) {
        relay->well_from = 0;
        report_problem(relay->report, SUBJECT, NULL);
    }
}

static void *run(void *data)
{
    Relay *relay = data;
    g_autofree uint8_t *rgba = g_malloc0(capture_length(relay->job.size));
    Capture *capture = NULL;
    for (int64_t tick = 0; wait_for_tick(relay, &tick, &capture); tick++) {
        if (capture)
            capture_to_rgba(capture, rgba);
        g_autoptr(GError) error = NULL;
        consumer_write(relay->consumer, rgba, &error);
        note_outcome(relay, g_steal_pointer(&capture), error);
    }
    g_free(capture);
    consumer_close(relay->consumer);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    relay->has_finished = true;
    g_cond_broadcast(&relay->changed);
    return NULL;
}

Relay *relay_start(const VideoJob *job, Report *report, GError **error)
{
    g_autofree Relay *relay = g_new0(Relay, 1);
    relay->job = *job;
    relay->report = report;
    relay->consumer = consumer_open(job, &relay->gives_up, error);
    if (!relay->consumer)
        return NULL;
    g_mutex_init(&relay->lock);
    g_cond_init(&relay->changed);
    relay->thread = g_thread_new("relay", run, relay);
    return g_steal_pointer(&relay);
}

void relay_stop(Relay *relay)
{
    const VideoFormat *format = video_format_for(relay->job.destination);
    int farewell = format && format->kind == FORMAT_FILE ? ENCODER_FAREWELL : READER_FAREWELL;
    g_mutex_lock(&relay->lock);
    relay->stopped = g_get_monotonic_time();
    int64_t deadline = relay->stopped + farewell * G_TIME_SPAN_SECOND;
    g_cond_broadcast(&relay->changed);
    while (!relay->has_finished && g_cond_wait_until(&relay->changed, &relay->lock, deadline))
        continue;
    g_mutex_unlock(&relay->lock);
    relay->gives_up = true;
    g_thread_join(relay->thread);

    if (relay->dropped > 0)
        report_say("%" G_GINT64_FORMAT " frames were dropped on their way out", relay->dropped);
    g_free(take_due(relay, INT64_MAX));
    g_queue_clear_full(&relay->spares, g_free);
    g_cond_clear(&relay->changed);
    g_mutex_clear(&relay->lock);
    g_free(relay);
}

bool relay_has_room(Relay *relay)
{
    double fitting = QUEUE_BYTES / (double)capture_length(relay->job.size);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    if (relay->pictures.length < fmax(fmin(fitting, QUEUE_SECONDS * relay->job.fps), 2))
        return true;
    relay->dropped++;
    complain(relay, NULL);
    return false;
}

double relay_clock(Relay *relay)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    if (relay->started == 0)
        relay->started = g_get_monotonic_time();
    return clock_of(relay);
}

Capture *relay_borrow(Relay *relay)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    Capture *spare = g_queue_pop_head(&relay->spares);
    return spare ? spare : capture_new(relay->job.size);
}

void relay_give(Relay *relay, Capture *capture, int64_t tick)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);
    g_queue_push_tail(&relay->pictures, g_memdup2(&(Picture){capture, tick}, sizeof(Picture)));
    g_cond_broadcast(&relay->changed);
}
