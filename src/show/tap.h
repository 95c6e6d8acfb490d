// Tap tempo that forgives one bad tap. A zeroed Tap is ready to use, by one thread at a time.
#pragma once

#include <stdbool.h>

enum { TAP_MEMORY = 10 };

typedef struct {
    double times[TAP_MEMORY]; // oldest first
    int count;
    double period; // of the last estimate, or 0
} Tap;

// Takes a tap at `time`, in seconds. From the second tap on, returns true with the tempo (20..300)
// and the time of the beat that this tap meant, which may be a little before or after `time`.
// A pause starts afresh, and four even taps at a new tempo replace the old one.
bool tap_add(Tap *tap, double time, double *bpm, double *beat_time);
