// Listens to the chosen input device, and keeps trying for as long as it is away.
// One thread owns an AudioInput. Until a device is chosen, it opens nothing and starts no thread.
#pragma once

#include "control/audio/analysis.h"

#include <glib.h>

// Called on the input's own thread, which is not the real-time one. Arguments are only lent.
// In a build without audio, audio_input_choose itself calls on_problem.
typedef struct {
    // About 100 times a second while a device is open, then once with zeros when it closes or goes.
    // The time counts all audio heard so far, from any device.
    void (*on_features)(void *user, const AudioFeatures *features);
    // Once when the chosen device cannot be heard, then with NULL when that is over.
    void (*on_problem)(void *user, const char *message);
    void *user;
} AudioCallbacks;

typedef struct AudioInput AudioInput;

AudioInput *audio_input_new(AudioCallbacks callbacks);

// Never blocks. "" closes the device, and "default" is the system's default. Anything else is a
// device's name, or a part of only one name, in any case.
void audio_input_choose(AudioInput *input, const char *device);

// Waits for the input's thread. No callback comes after it returns.
void audio_input_free(AudioInput *input);

// The names of the input devices, for g_strfreev, or NULL if no audio system answers.
// Any thread may call it. It waits for the audio servers, so keep it off the draw path.
GStrv audio_input_list(GError **error);
