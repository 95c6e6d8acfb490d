#include "app/offline/offline.h"

static const Size TRIAL_SIZE = {1280, 720};
static const double SLOWEST_PASS = 10; // seconds

Offline *offline_new(Session *session, Size size, GError **error)
{
    Headless *headless = headless_open(error);
    if (!headless)
        return NULL;
    Offline *offline = g_new0(Offline, 1);
    offline->session = session;
    offline->headless = headless;
    offline->compiler = compiler_new();
    offline->trial = trial_new();
    offline->renderer = renderer_new((const char *const *)session->folders.fonts, session->report);
    target_fit(&offline->target, size, FORMAT_PICTURE);
    return offline;
}

void offline_free(Offline *offline)
{
    target_clear(&offline->target);
    renderer_free(offline->renderer);
    trial_free(offline->trial);
    compiler_free(offline->compiler);
    headless_close(offline->headless);
    g_free(offline);
}

static bool compile(Offline *offline, const Scene *scene, GError **error)
{
    if (composer_has(renderer_composer(offline->renderer), scene->look))
        return true;
    Pipeline *pipeline = compiler_build(offline->compiler, scene->look, (Rehearsal){0}, error);
    if (!pipeline)
        return false;
    if (!scene->look->is_shipped &&
        !trial_judge(offline->trial, pipeline, TRIAL_SIZE, SLOWEST_PASS, error)) {
        pipeline_free(pipeline);
        return false;
    }
    composer_offer(renderer_composer(offline->renderer), pipeline);
    return true;
}

bool offline_draw(Offline *offline, double time, GError **error)
{
    g_auto(Frame) frame = session_frame(offline->session, time);
    Scene *scenes[FRAME_SCENE_LIMIT];
    for (int i = 0, count = frame_list_scenes(&frame, scenes); i < count; i++) {
        if (!compile(offline, scenes[i], error))
            return false;
    }
    renderer_draw(offline->renderer, &frame, &offline->target, true);
    return true;
}
