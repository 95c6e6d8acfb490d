// A look as the show has it: its parameters in the registry, its palettes and its running phases.
#pragma once

#include "show/frame.h"
#include "show/modulation.h"
#include "show/palettes.h"

typedef struct {
    Look *look;
    Param **params; // in the order of the look's
    Palettes palettes;
    Additions added;     // by a patch
    GHashTable *phases;  // a rate's address to its four Phases
    Phase **turning;     // those of the look's rates, in their order
    GHashTable *presses; // a trigger's address to how often and when it last fired
    bool is_ready;       // the renderer can draw it
} LookState;

LookState *look_state_new(void);
void look_state_free(LookState *state);

// Declares a look, or a new version of it: values that were set, fades and phases carry on.
void look_state_install(LookState *state, Registry *registry, Look *look);
// The same for a slot: only the shader's own inputs, below `prefix`. The caller prunes old ones.
void look_state_insert(LookState *state, Registry *registry, Look *look, const char *prefix);
// Takes `added`. What starts or stops following the palette fades from `start` to `end`.
void look_state_set_additions(LookState *state, Registry *registry, Additions added, double now,
                              double start, double end);

void look_state_settle_rates(LookState *state, const Modulation *modulation, double now);
bool look_state_has_moving_rate(const LookState *state, const Modulation *modulation, double time);

Shape look_state_burst_shape(const LookState *state, const Modulation *modulation, double time);
Shape look_state_word_shape(const LookState *state, const Modulation *modulation, double time);

// A scene with the look's values, and its phases unless `still`; the rest is left to the caller.
Scene *look_state_evaluate(const LookState *state, const Modulation *modulation, double time,
                           bool still);
