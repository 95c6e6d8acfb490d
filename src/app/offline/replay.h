// Applies a script's lines and a sound's features, with all that is particular to a recording.
#pragma once

#include "app/session/session.h"
#include "control/audio/analysis.h"

typedef struct {
    Session *session;
    bool is_recording;
    bool has_heard; // the recording holds audio features, which a sound file must not double
} Replay;

// Drops the last line of a recording, if a power cut has left only part of it.
void replay_trim(char *text);
// Gives a session that has not begun the starting state of a recording, if the cues are one.
bool replay_begin(Replay *replay, Session *session, const GArray *cues, GError **error);

bool replay_apply(const Replay *replay, double time, Command *command, GError **error);
void replay_hear(const Replay *replay, const AudioFeatures *features);
