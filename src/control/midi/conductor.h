// Which device's MIDI clock is followed. The ticks of two together would double the tempo.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A zeroed conductor is ready to use.
typedef struct {
    char *device;
    double last_tick; // in seconds
} Conductor;

// Whether to obey a clock message. The first device to tick leads, until it falls silent.
bool conductor_obeys(Conductor *conductor, const char *device, bool is_tick, double now);
void conductor_clear(Conductor *conductor);
