// What is on screen, and its transitions towards what is wanted. A transition is never cut: when
// something new is wanted, the running one hurries to its end, and the latest wish goes next.
#pragma once

#include "show/lettering.h"
#include "show/walk.h"

// A look with its words.
typedef struct {
    LookState *look; // NULL for none
    WordSpec from, to;
    Timeline words;
} Layer;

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
    Mark landed;           // its swap
} Stage;

void stage_init(Stage *stage, Registry *registry, Walk *walk, const Lettering *lettering,
                const Modulation *modulation);
void stage_clear(Stage *stage);

void stage_settle(Stage *stage, LookState *wanted, Moment at);
// How long before `land` a word must start, for its transition to have its whole rise.
double stage_lead(const Stage *stage, double land);

// Fills in the frame's scenes. `inputs` are those that all looks share.
void stage_evaluate(const Stage *stage, double time, const Inputs *inputs, bool still,
                    Frame *frame);
