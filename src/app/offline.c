#include "app/offline.h"

Offline *offline_new(Session *session, Size size, GError **error)
{
    Headless *headless = headless_open(error);
    if (!headless)
        return NULL;
    Offline *offline = g_new0(Offline, 1);
    offline->session = session;
    offline->headless = headless;
    offline->compiler = compiler_new();
    offline->renderer = renderer_new((const char *const *)session->folders.fonts, session->report);
    target_fit(&offline->target, size, FORMAT_PICTURE);
    return offline;
}

void offline_free(Offline *offline)
{
    target_clear(&offline->target);
    renderer_free(offline->renderer);
    compiler_free(offline->compiler);
    headless_close(offline->headless);
    g_free(offline);
}

static bool compile(Offline *offline, const Scene *scene, GError **error)
{
    if (!scene || composer_has(renderer_composer(offline->renderer), scene->look))
        return true;
    Pipeline *pipeline = compiler_build(offline->compiler, scene->look, (Rehearsal){0}, error);
    if (pipeline)
        composer_offer(renderer_composer(offline->renderer), pipeline);
    return pipeline != NULL;
}

bool offline_draw(Offline *offline, double time, GError **error)
{
    g_auto(Frame) frame = session_frame(offline->session, time);
    if (!compile(offline, frame.scene, error) || !compile(offline, frame.leaving, error))
        return false;
    renderer_draw(offline->renderer, &frame, &offline->target, true);
    return true;
}
