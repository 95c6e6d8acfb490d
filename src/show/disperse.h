// Disperse: a burst on a trigger or on the beat, over a fader's floor.
#pragma once

#include "show/look_state.h"

enum { DISPERSE_FIRE, DISPERSE_AMOUNT, DISPERSE_EVERY, DISPERSE_PARAMS };

typedef struct {
    Param *params[DISPERSE_PARAMS];
    const Modulation *modulation;
    const LookState *look; // the one last settled for, which gives a burst its shape
    Timeline burst;
    Mark peaked; // the beat that the last burst was for
    bool fired;  // until the next settle
} Disperse;

void disperse_init(Disperse *disperse, Registry *registry, const Modulation *modulation);
void disperse_settle(Disperse *disperse, const LookState *look, Moment at);

// When a burst must start, to peak at `land`.
double disperse_start_for(const Disperse *disperse, double land);
// When /disperse/every is next to peak, or INFINITY.
double disperse_next_peak(const Disperse *disperse, double now);
double disperse_value(const Disperse *disperse, double time);
