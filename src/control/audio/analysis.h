// Turns sound into a few numbers to move pictures with. Belongs to one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { AUDIO_MIN_RATE = 8000, AUDIO_MAX_RATE = 192000, AUDIO_COLUMNS = 512 };

typedef struct {
    double time;                 // seconds of audio consumed when this hop ended
    float level, low, mid, high; // 0..1, against the loudest of the last few seconds
    bool onset;                  // a kick drum began a few hops ago
    // For shaders that draw the sound. They are turned up like `level`, and zero is silence.
    int8_t wave[AUDIO_COLUMNS];      // the last 512 samples, as if at 44.1 kHz
    uint8_t spectrum[AUDIO_COLUMNS]; // evenly from 0 to 22,050 Hz: the square root of the amplitude
} AudioFeatures;

typedef struct AudioAnalysis AudioAnalysis;

// `sample_rate` lies within AUDIO_MIN_RATE..AUDIO_MAX_RATE.
AudioAnalysis *audio_analysis_new(int sample_rate);
void audio_analysis_free(AudioAnalysis *analysis);

// The samples in one hop: a hundredth of a second.
size_t audio_analysis_hop_size(const AudioAnalysis *analysis);

// Consumes one hop of mono samples. Those that are not finite count as silence.
AudioFeatures audio_analysis_step(AudioAnalysis *analysis, const float *samples);
