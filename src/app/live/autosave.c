#include "app/live/autosave.h"

#include "app/session/checkpoint.h"
#include "base/file.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

enum { EARLIER_KEPT = 5 };
static const int64_t LOOK_EVERY = 20 * G_TIME_SPAN_MILLISECOND;
static const int64_t WRITE_EVERY = 400 * G_TIME_SPAN_MILLISECOND;
static const double CLOCK_SLIP = 0.02; // seconds
static const char SUBJECT[] = "the autosave";

struct Autosave {
    Gig *gig;
    GThread *watcher, *writer; // two, so that a slow disk never holds up the handover
    double epoch;

    GMutex lock;
    GCond stop;
    char *latest; // a GRefString
    bool is_stopping;
};

// 0 is the last show on that port, and 1 the one before.
static char *path_of(int port, int age)
{
    return age == 0 ? file_state_path("autosave-%d.json", port)
                    : file_state_path("autosave-%d.%d.json", port, age);
}

// On the wall's clock, the only one that outlasts a power cut.
static double epoch_of(const Gig *gig)
{
    return (double)g_get_real_time() / G_USEC_PER_SEC - gig_time(gig);
}

static void resume(Gig *gig)
{
    g_autofree char *path = path_of(gig->options->port, 0);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        report_say("There is nothing to resume on port %d; starting afresh.", gig->options->port);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Json) json = json_read(path, CHECKPOINT_LIMIT, &error);
    if (json &&
        checkpoint_restore(gig->session, json->root, epoch_of(gig), CHECKPOINT_SHOW, &error)) {
        gig->handover->owns_autosave = true;
        report_say("Resumed %s", path);
        return;
    }
    g_prefix_error(&error, "cannot resume %s: ", path);
    report_mishap(gig->session->report, error->message);
}

static void take_over(Gig *gig)
{
    Handover *handover = gig->handover;
    g_autoptr(cJSON) state = slate_read(&handover->state);
    CheckpointScope scope =
        CHECKPOINT_ROOM | (handover->starts_plain ? CHECKPOINT_DESK : CHECKPOINT_SHOW);
    checkpoint_restore(gig->session, state, epoch_of(gig), scope, NULL);
    if (handover->starts_plain) // so that the settings that were dropped are kept
        handover->owns_autosave = false;
}

void autosave_recall(Gig *gig)
{
    if (gig->is_restart)
        take_over(gig);
    else if (gig->options->resume)
        resume(gig);
}

static void capture(Autosave *autosave)
{
    Gig *gig = autosave->gig;
    if (fabs(epoch_of(gig) - autosave->epoch) > CLOCK_SLIP)
        autosave->epoch = epoch_of(gig);
    g_autoptr(cJSON) state = checkpoint_capture(gig->session, autosave->epoch);
    g_autofree char *text = json_print(state);
    if (g_strcmp0(text, autosave->latest) == 0)
        return;
    slate_write(&gig->handover->state, text);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&autosave->lock);
    g_clear_pointer(&autosave->latest, g_ref_string_release);
    autosave->latest = g_ref_string_new(text);
}

// False once it is time to stop.
static bool rest(Autosave *autosave, int64_t microseconds)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&autosave->lock);
    int64_t end = g_get_monotonic_time() + microseconds;
    while (!autosave->is_stopping && g_cond_wait_until(&autosave->stop, &autosave->lock, end))
        continue;
    return !autosave->is_stopping;
}

// A show with a huge list is looked at less often, to leave the processor to the picture.
static void *watch(void *data)
{
    Autosave *autosave = data;
    for (int64_t cost = 0; rest(autosave, CLAMP(20 * cost, LOOK_EVERY, WRITE_EVERY));) {
        int64_t start = g_get_monotonic_time();
        capture(autosave);
        cost = g_get_monotonic_time() - start;
    }
    return NULL;
}

static void make_way(int port)
{
    g_autofree char *last = path_of(port, 0);
    if (!g_file_test(last, G_FILE_TEST_EXISTS))
        return;
    for (int age = EARLIER_KEPT; age > 0; age--) {
        g_autofree char *from = path_of(port, age - 1);
        g_autofree char *to = path_of(port, age);
        g_rename(from, to);
    }
}

// A show that nobody has touched leaves the last one's file alone, for a --resume that was
// forgotten. True if the text is on disk.
static bool write_state(Gig *gig, const char *text)
{
    Handover *handover = gig->handover;
    if (!handover->owns_autosave && !gig->session->was_played)
        return false;
    if (!handover->owns_autosave)
        make_way(handover->port);
    handover->owns_autosave = true;

    g_autofree char *path = path_of(handover->port, 0);
    g_autoptr(GError) error = NULL;
    bool ok =
        strlen(text) < CHECKPOINT_LIMIT
            ? file_write(path, text, strlen(text), &error)
            : error_set(&error, "the show is over the limit of %d MB", CHECKPOINT_LIMIT >> 20);
    g_prefix_error(&error, "the autosave is not being written: ");
    report_problem(gig->session->report, SUBJECT, ok ? NULL : error->message);
    return ok;
}

static void *write_changes(void *data)
{
    Autosave *autosave = data;
    g_autoptr(GRefString) written = NULL;
    for (bool goes_on = true; goes_on;) {
        goes_on = rest(autosave, WRITE_EVERY);
        if (!goes_on) {
            g_thread_join(autosave->watcher);
            capture(autosave);
        }
        g_mutex_lock(&autosave->lock);
        g_autoptr(GRefString) latest = g_ref_string_acquire(autosave->latest);
        g_mutex_unlock(&autosave->lock);
        if (latest != written && write_state(autosave->gig, latest)) {
            g_clear_pointer(&written, g_ref_string_release);
            written = g_steal_pointer(&latest);
        }
    }
    return NULL;
}

Autosave *autosave_start(Gig *gig)
{
    Autosave *autosave = g_new0(Autosave, 1);
    autosave->gig = gig;
    g_mutex_init(&autosave->lock);
    g_cond_init(&autosave->stop);
    capture(autosave);
    autosave->watcher = g_thread_new("state", watch, autosave);
    autosave->writer = g_thread_new("autosave", write_changes, autosave);
    return autosave;
}

void autosave_stop(Autosave *autosave)
{
    g_mutex_lock(&autosave->lock);
    autosave->is_stopping = true;
    g_cond_broadcast(&autosave->stop);
    g_mutex_unlock(&autosave->lock);
    g_thread_join(autosave->writer);
    g_ref_string_release(autosave->latest);
    g_cond_clear(&autosave->stop);
    g_mutex_clear(&autosave->lock);
    g_free(autosave);
}
