// The clock of one transition: it starts, passes the swap, and ends. A zeroed one is finished.
#pragma once

#include "show/tempo.h"

#include <math.h>

typedef struct {
    double rise, fall; // seconds before and after the swap
    double blend;      // seconds, round the swap, in which old turns to new
} Shape;

typedef struct {
    double start, swap, end;
    double first, middle; // the progress at `start`, and at the swap
    double blend;         // half the blend's width, in progress
    bool is_on_beat;      // so the swap moves with the grid
} Timeline;

// Shortened, if need be, to last no more than `seconds`.
static inline Shape shape_fitted(Shape shape, double seconds)
{
    double scale = fmin(seconds / (shape.rise + shape.fall), 1);
    return (Shape){shape.rise * scale, shape.fall * scale, shape.blend * scale};
}

// One that blends for the whole of its length.
static inline Shape shape_even(double seconds)
{
    return (Shape){seconds / 2, seconds / 2, seconds};
}

// Starts now, or so that the swap is at `at.land`, with a quicker rise if time is short.
Timeline timeline_begin(Shape shape, Moment at);
// As timeline_begin, but rising from the pulse that `before` has reached.
Timeline timeline_retrigger(const Timeline *before, Shape shape, Moment at);
// Changes the pace of one that has yet to swap, so that it does so at `at.land`, if that is given.
void timeline_aim(Timeline *timeline, Moment at);
// Keeps the swap on its beat.
void timeline_shift(Timeline *timeline, const Shift *shift);
// Runs what is left faster, so as to end by `deadline`.
void timeline_hurry(Timeline *timeline, double now, double deadline);

double timeline_progress(const Timeline *timeline, double time);
// 0 before the blend and 1 after it, eased.
double timeline_blend(const Timeline *timeline, double time);
// 0 at both ends and 1 at the swap, eased.
double timeline_pulse(const Timeline *timeline, double time);
// When the blend would start and end at the pace that it has `now`, which changes at the swap.
void timeline_blend_times(const Timeline *timeline, double now, double *start, double *end);
