// Hands a consumer one frame for each tick of a steady clock, on a thread of its own. A tick with
// no picture repeats the last, and pictures that a slow consumer has no time for are dropped.
// The calls between the first and the last are for one thread, and none of them waits.
#pragma once

#include "app/out/video_format.h"
#include "base/report.h"
#include "render/gl/readback.h"

typedef struct Pacer Pacer;

Pacer *pacer_start(const VideoJob *job, Report *report, GError **error);
// Gives the consumer a few seconds to finish.
void pacer_stop(Pacer *pacer);

// Whether a picture would find room. If not, it counts as dropped.
bool pacer_has_room(Pacer *pacer);
// The tick that it is now, with its fraction. The first call starts the clock.
double pacer_clock(Pacer *pacer);
// A capture to fill, and the giving of it for a tick later than the last.
Capture *pacer_borrow(Pacer *pacer);
void pacer_give(Pacer *pacer, Capture *capture, int64_t tick);
