// The C side of prelude.glsl: the uniforms and textures that the engine supplies.
#pragma once

#include "base/size.h"

// 1130 turns of 2 pi to within a millisecond, so sin(time * k) is seamless for k in tenths, and
// fract(time * k) for k in hundredths.
enum { TIME_PERIOD = 7100, BEAT_PERIOD = 4096 };

typedef struct {
    float resolution[2], aspect;
    float time, beat;
    float delta_time, frame_index;
    float age;     // seconds since this shader's first frame, wrapped like `time`
    float date[4]; // year, month, day, and seconds into the day
    float wall_opacity;
    float disperse, progress, word_blend;
    float pointer[2], pointer_velocity[2], pointer_on;
    float audio_level, audio_low, audio_mid, audio_high, audio_onset;
    Box word_box, word_from_box, word_to_box;
    float word_from_em, word_to_em;
} Inputs;

// One of a look's parameters, as shaders read it.
typedef struct {
    float value[4], phase[4];
} ParamNumbers;

typedef enum { WORD_NEARER, WORD_FROM, WORD_TO, WORD_ROLES } WordRole;

typedef enum {
    FROM_INPUTS,   // `index` is a byte offset into Inputs
    FROM_PARAM,    // a look's parameter
    FROM_PHASE,    // the running phase of a look's rate parameter
    FROM_EVENT,    // a look's trigger: 1 for the one frame after it fires
    FROM_CONSTANT, // `constant`
    FROM_MASK,     // a WordRole; this and those below are textures
    FROM_MAP,      // a WordRole
    FROM_PASS,     // an earlier pass
    FROM_HISTORY,  // this pass or a later one, as it was in the last frame
    FROM_PICTURE,  // what an effect is given; for a transition, 0 leaves and 1 arrives
    FROM_IMAGE,    // one of the look's images
    FROM_NOTHING,  // transparent black
} Origin;

// Where one uniform of one pass gets its value.
typedef struct {
    const char *name; // lives as long as the look
    Origin origin;
    int index;
    int count; // of numbers; 0 for a texture
    bool is_integer;
    float constant[4];
    const char *refusal; // if given, the error for a shader that really uses this uniform
} Binding;

extern const Binding ENGINE_BINDINGS[];
extern const int ENGINE_BINDING_COUNT;
// For ISF and Shadertoy alone: our own looks draw the same whenever they are put on.
extern const Binding DATE_BINDING, AGE_BINDING;

const Binding *engine_binding(const char *name);
