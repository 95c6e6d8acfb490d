// Something that turns at a rate, such as an LFO. It is anchored, never added to frame by frame, so
// it is the same at any frame rate, and no change makes it jump.
#pragma once

typedef struct {
    double time, value, rate;
    double offset, slew_end; // what is left of a correction, and when it is gone
} Phase;

double phase_at(const Phase *phase, double time);
void phase_set_rate(Phase *phase, double now, double rate);

// Slews, never backwards, until it runs with `value` and `rate`, give or take whole periods.
void phase_steer(Phase *phase, double now, double value, double rate, double period);
