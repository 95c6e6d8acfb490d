// The features of a sound file, read as they are needed. Belongs to one thread at a time.
#pragma once

#include "control/audio/analysis.h"

#include <glib.h>

typedef struct AudioFile AudioFile;

// Takes whatever libsndfile reads, with any number of channels. NULL on failure.
AudioFile *audio_file_open(const char *path, GError **error);

// Gives the next hop's features. False once the sound has ended, or can be read no further.
bool audio_file_next(AudioFile *file, AudioFeatures *features);

void audio_file_close(AudioFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AudioFile, audio_file_close)
