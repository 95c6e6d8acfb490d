// A continuous parameter on its way to its value: under a palette change, a patch fade or a glide.
#pragma once

#include "show/tempo.h"

// What the parameter shows at `time`, before modulation.
void fade_read(const Param *param, double time, double out[4]);

// A fade from what shows at `now`. Take it before changing the value, and store it after.
Fade fade_from(const Param *param, double now, double start, double end);

// Has an even fade start and end on the beats that it would have. An eased one has a timeline.
void fade_shift(Fade *fade, const Shift *shift);

static inline bool fade_is_running(const Param *param, double time)
{
    return time < param->fade.end;
}
