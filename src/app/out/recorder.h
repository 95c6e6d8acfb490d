// Writes a performance down as a script, on a thread of its own, for `render --script` to redraw.
// The recorder may be NULL in the calls after the first, which then do nothing.
#pragma once

#include "show/show.h"

typedef struct Recorder Recorder;

// Call it before the show's time has run. Takes the state, which is from checkpoint_capture.
Recorder *recorder_start(const char *path, const Show *show, cJSON *state, GError **error);
void recorder_stop(Recorder *recorder, double time);

// For what has just been done to the show, under its lock. They only add to a queue.
void recorder_note(Recorder *recorder, Command *command);
void recorder_note_look(Recorder *recorder, const Look *look);
void recorder_note_edit(Recorder *recorder, Json *before, Json *after);
