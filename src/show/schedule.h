// What happens later with no command: changes that wait for the beat, the cycle's steps and
// repeating bursts. Each runs at its own moment, so the frame rate makes no difference.
#pragma once

#include "show/show.h"

// Gives a parameter a checked value, or fires it: now, or on the beat if it is to wait for that.
// The caller settles the show.
bool schedule_change(Show *show, Param *param, const Event *event, GError **error);

// Brings the show to `time`. It never goes back.
void schedule_advance(Show *show, double time);
