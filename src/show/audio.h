// What the show hears. Features arrive as commands, so that a script replays them like any other.
#pragma once

#include "param/registry.h"
#include "show/frame.h"

enum {
    AUDIO_LEVEL,
    AUDIO_LOW,
    AUDIO_MID,
    AUDIO_HIGH,
    AUDIO_ONSET,
    AUDIO_ON_ONSET,
    AUDIO_WAVE,
    AUDIO_SPECTRUM,
    AUDIO_PARAMS,
};

typedef struct {
    Param *params[AUDIO_PARAMS];
    double onset_time;
    bool onset_is_new;          // until the show has answered it
    GBytes *sound[SOUND_VIEWS]; // as a Scene has it
} Audio;

void audio_init(Audio *audio, Registry *registry);
void audio_clear(Audio *audio);

// 1 at an onset, then falling to 0.
double audio_onset_pulse(const Audio *audio, double time);
// Gives the sound to the scenes of a frame that is still being made.
void audio_lend_sound(const Audio *audio, const Frame *frame);
// The address of the trigger that an onset fires, or NULL.
const char *audio_onset_target(const Audio *audio);
