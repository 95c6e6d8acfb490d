// Feeds a session from a script and a sound file, in order of time.
#pragma once

#include "app/session/session.h"

typedef struct Playback Playback;

// Either path may be NULL. Call it before the session begins: a recording has a starting state.
Playback *playback_open(Session *session, const char *script, const char *audio, GError **error);
void playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, playback_free)

// Applies all that comes up to `time`. A command that fails is named by its line.
bool playback_advance(Playback *playback, double time, GError **error);
// Applies the whole script with no time passing, to find what would fail.
bool playback_check(Playback *playback, GError **error);
