// What the show hears. Features arrive as commands, so that a script replays them like any other.
#pragma once

#include "param/registry.h"

enum { AUDIO_LEVEL, AUDIO_LOW, AUDIO_MID, AUDIO_HIGH, AUDIO_ONSET, AUDIO_ON_ONSET, AUDIO_PARAMS };

typedef struct {
    Param *params[AUDIO_PARAMS];
    double onset_time;
    bool onset_is_new; // until the show has answered it
} Audio;

void audio_init(Audio *audio, Registry *registry);

// 1 at an onset, then falling to 0.
double audio_onset_pulse(const Audio *audio, double time);
// The address of the trigger that an onset fires, or NULL.
const char *audio_onset_target(const Audio *audio);
