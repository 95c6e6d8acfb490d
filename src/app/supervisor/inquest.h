// What to do about a renderer's death: which version of a look to set aside, whether to drop the
// settings, and how long to wait. It touches no process or file.
#pragma once

#include "app/supervisor/vitals.h"

typedef enum {
    DEATH_KILLED, // from outside, or for want of memory
    DEATH_CRASHED,
    DEATH_HUNG,
    DEATH_LOST_CONTEXT,
    DEATH_NO_SCREEN, // it could not open its window or its ports again
} Cause;

typedef struct {
    Cause cause;
    bool is_stuck[WORKER_COUNT]; // if it hung
    int64_t born, died;          // on the monotonic clock
    bool had_drawn;
} Death;

// The deaths that have followed each other closely. Zeroed, it is ready.
typedef struct {
    int deaths, failures; // the second counts also those that no setting can have caused
    Chore suspected;      // at the last death
} Inquest;

typedef struct {
    char culprit[DIGEST_SIZE]; // or ""
    bool drops_settings;
    int64_t wait; // microseconds
} Finding;

Finding inquest_hold(Inquest *inquest, const Death *death, const Vitals *vitals);
