#include "app/live/projector.h"

#include "app/live/loader.h"
#include "app/live/snapshots.h"
#include "render/gl/driver.h"

#include <math.h>

struct Projector {
    Gig *gig;
    Screen *screen;
    GThread *thread;
    atomic_bool is_stopping, is_lost;

    // The thread's own.
    Renderer *renderer;
    Loader *loader;
    Snapshots snapshots;
    Target target, thumbnail;
    bool draws_in_window;
    unsigned exposures;
    bool was_exposed; // before the last frame
    bool has_look;    // in the last frame
    double next_frame;
    double count_since;
    int count;
};

static void fit_target(Projector *projector, const ScreenState *state)
{
    if (projector->draws_in_window)
        projector->target.size = state->size;
    else
        target_fit(&projector->target, state->size, FORMAT_PICTURE);
    // Mesa may learn of a window's new size only at a swap, so a still picture is drawn twice.
    if (projector->was_exposed)
        projector->target.content = CONTENT_STALE;
    projector->was_exposed = state->exposures != projector->exposures;
    if (projector->was_exposed)
        projector->target.content = 0;
    projector->exposures = state->exposures;
}

static Frame frame_now(const Projector *projector, const ScreenState *state)
{
    Session *session = projector->gig->session;
    Frame frame = session_frame(session, gig_time(projector->gig));
    double ratio_cap = session_number(session, "/output/max_pixel_ratio");
    frame.scale *= (float)fmin(ratio_cap / state->pixel_ratio, 1);
    return frame;
}

static void suspect_only(void *vitals, const Look *look)
{
    vitals_suspect_only(vitals, WORKER_PROJECTOR, look);
}

// A driver draws a frame's shaders in its own time, so a death falls on them all. For a while after
// one, each pass is waited for, and a second death names its shader.
static void suspect_looks(const Projector *projector, const Frame *frame)
{
    Gig *gig = projector->gig;
    Executor *executor = composer_executor(renderer_composer(projector->renderer));
    bool is_wary = gig->is_restart && gig_time(gig) < HEALTHY_SECONDS;
    executor->before_pass = is_wary ? suspect_only : NULL;
    executor->user = gig->vitals;

    Scene *scenes[FRAME_SCENE_LIMIT];
    for (int i = 0, count = frame_list_scenes(frame, scenes); i < count; i++)
        vitals_suspect(gig->vitals, WORKER_PROJECTOR, scenes[i]->look);
}

static void note_drawn(const Projector *projector, const Frame *frame)
{
    Scene *scenes[FRAME_SCENE_LIMIT];
    for (int i = frame_list_scenes(frame, scenes); frame->level > 0 && i-- > 0;)
        loader_note_drawn(projector->loader, scenes[i]->look);
}

// `snapshot` is a name to save this frame under, or NULL.
static void present(Projector *projector, const Frame *frame, const char *snapshot)
{
    Gig *gig = projector->gig;
    Target *target = &projector->target;
    // The first is taken unasked, while the picture is still black: that one is slow.
    bool previews = !projector->thumbnail.texture || preview_is_due(&gig->preview, gig_time(gig));
    feed_prepare(gig->feed, target);
    // A window cannot be read once it has been swapped, so a still picture is drawn again.
    if (snapshot || (previews && projector->thumbnail.content != target->content))
        target->content = CONTENT_STALE;
    if (!renderer_draw(projector->renderer, frame, target, snapshot != NULL))
        return;
    feed_send(gig->feed, target, frame->output.is_transparent);
    if (snapshot)
        snapshots_take(&projector->snapshots, snapshot, target, frame->output.is_transparent);
    if (previews)
        preview_take(&gig->preview, target, &projector->thumbnail, gig_time(gig));
    if (screen_has_window(projector->screen) && !projector->draws_in_window)
        target_copy(target, &(Target){.size = target->size});
    glFinish(); // so that a shader that never ends is not taken for a swap that waits
    note_drawn(projector, frame);
    vitals_wait(gig->vitals, WORKER_PROJECTOR);
    screen_swap(projector->screen);
    vitals_begin(gig->vitals, WORKER_PROJECTOR);
}

static void publish(const Projector *projector, int status, double number)
{
    Value value = value_of_number(number);
    session_publish(projector->gig->session, status, &value);
}

static void draw_frame(Projector *projector)
{
    Composer *composer = renderer_composer(projector->renderer);
    ScreenState state = screen_state(projector->screen);
    fit_target(projector, &state);
    // Asked for ahead of the frame, so that it shows every command that came before it.
    g_autofree char *snapshot = projector->has_look ? snapshots_next(&projector->snapshots) : NULL;
    g_auto(Frame) frame = frame_now(projector, &state);
    projector->has_look = frame.scene && composer_has(composer, frame.scene->look);
    suspect_looks(projector, &frame);
    present(projector, &frame, snapshot);
    vitals_begin(projector->gig->vitals, WORKER_PROJECTOR);
    if (projector->has_look)
        projector->gig->handover->has_drawn = true;
    publish(projector, STATUS_FLASH_LIMITING, renderer_is_softening(projector->renderer));
    composer_prime(composer);
}

// Not every display waits for its refresh. A slow frame may borrow from the quick ones after it, up
// to one period; beyond that frames are dropped, and time stays true.
static void wait_for_next_frame(Projector *projector)
{
    double now = gig_time(projector->gig);
    projector->count++;
    if (now >= projector->count_since + 1) {
        publish(projector, STATUS_FPS, projector->count / (now - projector->count_since));
        projector->count_since = now;
        projector->count = 0;
    }
    double period = 1 / projector->gig->options->fps;
    projector->next_frame = fmax(projector->next_frame + period, now - period);
    g_usleep((gulong)(fmax(projector->next_frame - now, 0) * G_USEC_PER_SEC));
}

static void *run(void *data)
{
    Projector *projector = data;
    Session *session = projector->gig->session;
    screen_use(projector->screen, CONTEXT_DRAW);
    // The flash limiter, snapshots and the feed read the picture back, and a backdrop needs its
    // alpha. A card's window may have no alpha, and no pixels where it is covered or off the
    // screen. In software it is plain memory, and one more copy of it would cost milliseconds.
    projector->draws_in_window = screen_has_window(projector->screen) && driver_is_software();
    projector->renderer =
        renderer_new((const char *const *)session->folders.fonts, session->report);
    projector->loader = loader_start(projector->gig, projector->screen, projector->renderer);
    renderer_rehearse(projector->renderer, screen_state(projector->screen).size);
    snapshots_init(&projector->snapshots, session);

    projector->count_since = gig_time(projector->gig);
    while (!projector->is_stopping && !projector->is_lost) {
        draw_frame(projector);
        wait_for_next_frame(projector);
        projector->is_lost = driver_is_lost();
    }
    vitals_wait(projector->gig->vitals, WORKER_PROJECTOR); // the loader may be in a long compile
    loader_stop(projector->loader);
    snapshots_clear(&projector->snapshots);
    feed_release(projector->gig->feed);
    target_clear(&projector->target);
    target_clear(&projector->thumbnail);
    renderer_free(projector->renderer);
    screen_use(projector->screen, CONTEXT_NONE);
    return NULL;
}

Projector *projector_start(Gig *gig, Screen *screen)
{
    Projector *projector = g_new0(Projector, 1);
    projector->gig = gig;
    projector->screen = screen;
    projector->thread = g_thread_new("projector", run, projector);
    return projector;
}

void projector_stop(Projector *projector)
{
    projector->is_stopping = true;
    g_thread_join(projector->thread);
    g_free(projector);
}

bool projector_is_lost(Projector *projector)
{
    return projector->is_lost;
}
