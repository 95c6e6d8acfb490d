#include "show/frame.h"

Scene *scene_new(Look *look)
{
    Scene *scene =
        g_atomic_rc_box_alloc0(sizeof *scene + look->params->len * sizeof *scene->params);
    scene->look = look_ref(look);
    return scene;
}

Scene *scene_ref(Scene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void scene_clear(void *data)
{
    Scene *scene = data;
    look_unref(scene->look);
    word_spec_clear(&scene->from);
    word_spec_clear(&scene->to);
}

void scene_unref(Scene *scene)
{
    g_atomic_rc_box_release_full(scene, scene_clear);
}

void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->scene, scene_unref);
    g_clear_pointer(&frame->leaving, scene_unref);
    g_clear_pointer(&frame->notice, g_free);
}
