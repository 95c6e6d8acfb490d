// The clock of one transition: it starts, passes the swap, and ends. A zeroed one is finished.
#pragma once

#include "param/param.h"

typedef struct {
    double rise, fall; // seconds before and after the swap
    double blend;      // seconds, round the swap, in which old turns to new
} Shape;

typedef struct {
    double start, swap, end;
    double first, middle; // the progress at `start`, and at the swap
    double blend;         // half the blend's width, in progress
} Timeline;

// One that blends for the whole of its length.
static inline Shape shape_even(double seconds)
{
    return (Shape){seconds / 2, seconds / 2, seconds};
}

// Starts now, or so that the swap is at `at.land`, with a quicker rise if time is short.
Timeline timeline_begin(Shape shape, Moment at);
// As timeline_begin, but rising from the pulse that `before` has reached.
Timeline timeline_retrigger(const Timeline *before, Shape shape, Moment at);
// Runs what is left faster, so as to end by `deadline`.
void timeline_hurry(Timeline *timeline, double now, double deadline);

double timeline_progress(const Timeline *timeline, double time);
// 0 before the blend and 1 after it, eased.
double timeline_blend(const Timeline *timeline, double time);
// 0 at both ends and 1 at the swap, eased.
double timeline_pulse(const Timeline *timeline, double time);
// When the blend starts and ends.
void timeline_blend_times(const Timeline *timeline, double *start, double *end);
