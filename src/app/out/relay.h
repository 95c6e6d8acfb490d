// Hands a consumer one frame for each tick of a steady clock, on a thread of its own. A tick with
// no picture repeats the last, and pictures that a slow consumer has no time for are dropped.
// The calls between the first and the last are for one thread, and none of them waits.
#pragma once

#include "app/out/format.h"
#include "base/report.h"
#include "render/readback.h"

typedef struct Relay Relay;

Relay *relay_start(const VideoJob *job, Report *report, GError **error);
// Gives the consumer a few seconds to finish.
void relay_stop(Relay *relay);

// Whether a picture would find room. If not, it counts as dropped.
bool relay_has_room(Relay *relay);
// The tick that it is now, with its fraction. The first call starts the clock.
double relay_clock(Relay *relay);
// A capture to fill, and the giving of it for a tick later than the last.
Capture *relay_borrow(Relay *relay);
void relay_give(Relay *relay, Capture *capture, int64_t tick);
