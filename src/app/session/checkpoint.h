// All that a show is at one moment, as one JSON value: the settings, the place in the list, the
// loaded patch and its undo, the tempo with its beat, the pointer and the master.
#pragma once

#include "app/session/session.h"

typedef enum {
    CHECKPOINT_DESK = 1 << 0,  // master, tempo, pointer, cue and audio input
    CHECKPOINT_PATCH = 1 << 1, // what a patch holds, and the place in the list and the set list
    CHECKPOINT_ROOM = 1 << 2,  // /output, and whatever else the venue keeps
    CHECKPOINT_SHOW = CHECKPOINT_DESK | CHECKPOINT_PATCH,
} CheckpointScope;

// `epoch` is what some clock outside the show read, in seconds, at the show's time 0. With the same
// clock on both sides, the beat runs on in step.

// Any thread may call. While nothing is changed, the value is the same.
cJSON *checkpoint_capture(Session *session, double epoch);
// Call before session_begin. Settings of looks that are missing wait for them.
bool checkpoint_restore(Session *session, const cJSON *state, double epoch, CheckpointScope scope,
                        GError **error);
