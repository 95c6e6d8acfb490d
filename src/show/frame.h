// The show at one instant, as a plain value. The renderer sees nothing else of the show.
#pragma once

#include "look/look.h"
#include "show/geometry.h"
#include "text/word.h"

// One look, with everything that it reads. Reference counted, and immutable once handed over.
typedef struct {
    Look *look;
    WordSpec from, to; // the same, at rest
    Inputs inputs;     // but for those that depend on the picture's size
    struct {
        float value[4], phase[4];
    } params[]; // in the order of the look's
} Scene;

// What is done to the picture after the looks.
typedef struct {
    Geometry geometry;
    bool shows_test_card, limits_flashes, is_transparent;
} OutputSettings;

typedef struct {
    Scene *scene;   // NULL until a look is ready
    Scene *leaving; // the look before, during a cross-fade; or NULL
    float mix;      // how much of `scene` there is, then
    float level;    // 0 is black
    float scale;    // of the resolution that looks are drawn at
    char *notice;   // for the overlay, or NULL
    double time;    // of the show, which a freeze does not stop
    OutputSettings output;
} Frame;

Scene *scene_new(Look *look);
Scene *scene_ref(Scene *scene);
void scene_unref(Scene *scene);

void frame_clear(Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)
