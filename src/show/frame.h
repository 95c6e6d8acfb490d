// The show at one instant, as a plain value. The renderer sees nothing else of the show.
#pragma once

#include "look/look.h"
#include "show/geometry.h"
#include "text/word.h"

// What a trigger's `value` holds, for the renderer to tell in which frame it has fired.
enum { PRESS_COUNT, PRESS_IS_FRESH };

// One look, with everything that it reads. Reference counted, and immutable once handed over.
typedef struct {
    Look *look;
    WordSpec from, to;          // the same, at rest
    Inputs inputs;              // but for those that depend on the picture's size
    double clock;               // the show's time, which a freeze does stop
    bool is_still;              // with reduced motion, no frame follows on from another
    GBytes *sound[SOUND_VIEWS]; // SOUND_COLUMNS bytes; NULL for silence
    ParamNumbers params[];      // in the order of the look's
} Scene;

enum { FX_SLOTS = 8 };
enum { INSERT_BACKDROP, INSERT_TRANSITION, INSERT_FX, INSERT_COUNT = INSERT_FX + FX_SLOTS };
enum { FRAME_SCENE_LIMIT = 2 + INSERT_COUNT };

// A shader in a slot. It has no words of its own, and reads those of the look.
typedef struct {
    Scene *scene; // NULL while the slot is empty, bypassed or not ready
    float mix;
} Inserted;

// What is done to the picture after the looks.
typedef struct {
    Geometry geometry;
    bool shows_test_card, limits_flashes, is_transparent;
} OutputSettings;

typedef struct {
    Scene *scene;   // NULL until a look is ready
    Scene *leaving; // the look before, during a cross-fade; or NULL
    float mix;      // how much of `scene` there is, then
    Inserted inserts[INSERT_COUNT];
    float level;  // 0 is black
    float scale;  // of the resolution that looks are drawn at
    char *notice; // for the overlay, or NULL
    double time;  // of the show, which a freeze does not stop
    OutputSettings output;
} Frame;

Scene *scene_new(Look *look);
// A slot's scene at another time: its values stand, and its phases turn on.
Scene *scene_carry_on(const Scene *scene, double time);
void scene_unref(Scene *scene);

// Lists the scenes that it has, and returns how many.
int frame_list_scenes(const Frame *frame, Scene *scenes[static FRAME_SCENE_LIMIT]);
Frame frame_copy(const Frame *frame);
void frame_clear(Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)
