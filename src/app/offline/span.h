// Which frames a render draws, and at what times.
#pragma once

#include "show/show.h"

typedef struct {
    int64_t first, count; // frames of the whole show
    double origin, rate;  // the time of frame 0, and frames a second
    int64_t overlap;      // for a loop: its last frames fade into so many from before its first
} Span;

// From the frame's number alone, so that it is the same in whichever range the frame is drawn.
static inline double span_time(const Span *span, int64_t frame)
{
    return span->origin + (double)frame / span->rate;
}

// One frame, if there are no `seconds`.
Span span_of_range(double at, double seconds, double fps);
// A loop of a given length, whose overlap starts at `at`.
Span span_of_loop(double at, double seconds, double fps);
// A loop of one cycle of the words. Runs the show on to where its overlap starts.
bool span_of_cycle(Span *span, Show *show, double fps, GError **error);
