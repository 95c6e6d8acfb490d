#include "show/frame.h"

#include <math.h>
#include <string.h>

Scene *scene_new(Look *look)
{
    Scene *scene =
        g_atomic_rc_box_alloc0(sizeof *scene + look->params->len * sizeof *scene->params);
    scene->look = look_ref(look);
    return scene;
}

Scene *scene_carry_on(const Scene *scene, double time)
{
    const Look *look = scene->look;
    Scene *later = scene_new(scene->look);
    later->clock = time;
    memcpy(later->params, scene->params, look->params->len * sizeof *scene->params);
    for (unsigned i = 0; i < look->rates->len; i++) {
        ParamNumbers *rate = &later->params[g_array_index(look->rates, int, i)];
        for (int n = 0; n < 4; n++)
            rate->phase[n] =
                (float)fmod(rate->phase[n] + rate->value[n] * (time - scene->clock), 2 * M_PI);
    }
    return later;
}

static void scene_clear(void *data)
{
    Scene *scene = data;
    look_unref(scene->look);
    word_spec_clear(&scene->from);
    word_spec_clear(&scene->to);
    for (int view = 0; view < SOUND_VIEWS; view++)
        g_bytes_unref(scene->sound[view]);
}

void scene_unref(Scene *scene)
{
    g_atomic_rc_box_release_full(scene, scene_clear);
}

int frame_list_scenes(const Frame *frame, Scene *scenes[static FRAME_SCENE_LIMIT])
{
    int count = 0;
    for (int i = 0; i < FRAME_SCENE_LIMIT; i++) {
        Scene *scene = i == 0   ? frame->scene
                       : i == 1 ? frame->leaving
                                : frame->inserts[i - 2].scene;
        if (scene)
            scenes[count++] = scene;
    }
    return count;
}

Frame frame_copy(const Frame *frame)
{
    Scene *scenes[FRAME_SCENE_LIMIT];
    for (int i = frame_list_scenes(frame, scenes); i-- > 0;)
        g_atomic_rc_box_acquire(scenes[i]);
    Frame copy = *frame;
    copy.notice = g_strdup(frame->notice);
    return copy;
}

void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->scene, scene_unref);
    g_clear_pointer(&frame->leaving, scene_unref);
    for (int i = 0; i < INSERT_COUNT; i++)
        g_clear_pointer(&frame->inserts[i].scene, scene_unref);
    g_clear_pointer(&frame->notice, g_free);
}
