// What is on screen, and its transitions towards what is wanted. A transition is never cut: when
// something new is wanted, the running one hurries to its end, and the latest wish goes next.
#pragma once

#include "show/layer.h"
#include "show/walk.h"

typedef struct {
    Param *look, *crossfade_sec;
    Walk *walk;
    const Lettering *lettering;
    const Modulation *modulation;

    Layer front, leaving;
    Timeline crossfade;
    double next_crossfade; // seconds, if a patch's fade is to set the next one; or 0
    double since;          // when the first look came on
    unsigned serial;       // the walk's, for the word in `front`
    double wait_until;     // the end of a transition that a wish waits for, or INFINITY
    double wish_land;      // of what waits
    double asked, length;  // when the last word was asked for, and how long it was given
    bool is_cycling;       // until the next settle: the step was the cycle's, after a hold
    Mark landed;           // where the last word swapped
} Stage;

void stage_init(Stage *stage, Registry *registry, Walk *walk, const Lettering *lettering,
                const Modulation *modulation);
void stage_clear(Stage *stage);

void stage_settle(Stage *stage, LookState *wanted, Moment at);
void stage_shift(Stage *stage, const Shift *shift);
// When the stage next needs settling with no command, or INFINITY. It last was at `settled`.
double stage_next_settle(const Stage *stage, double settled);

// When a change of word, or of look, must start if it is to have its whole rise before `land`.
double stage_word_start_for(const Stage *stage, double land);
double stage_look_start_for(const Stage *stage, double land);

// When the cycle's next step starts, or INFINITY; and the taking of it, which the caller settles.
Moment stage_next_step(const Stage *stage, double now);
void stage_step(Stage *stage, Moment at);

// Whether a look on stage has a rate that changes with no command.
bool stage_has_moving_rate(const Stage *stage, double time);
bool stage_shows(const Stage *stage, const LookState *look, double time);

// Fills in the frame's scenes. `inputs` are those that all looks share.
void stage_evaluate(const Stage *stage, double time, const Inputs *inputs, bool still,
                    Frame *frame);
