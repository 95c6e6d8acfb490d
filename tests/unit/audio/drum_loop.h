// Generated dance music whose kicks are known, and a way to score a detector against it.
#pragma once

#include "control/audio/analysis.h"

#include <glib.h>

typedef struct {
    int sample_rate;
    size_t count;
    float *samples; // mono
    GArray *kicks;  // of double: when each begins
} DrumLoop;

// The seed picks the tempo, the patterns, the mix and the sound of every instrument.
DrumLoop *drum_loop_new(guint32 seed, int sample_rate, double seconds, double gain_db);
void drum_loop_free(DrumLoop *loop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrumLoop, drum_loop_free)

typedef struct {
    int kicks, found, false_onsets;
    double total_latency, worst_latency;
} KickScore;

// Adds to `score`. `features` is an array of AudioFeatures, timed from the start of the loop.
void kick_score_add(KickScore *score, const DrumLoop *loop, const GArray *features);

// Prints the score, and fails unless 95 % were found with under 5 % false.
void assert_kicks_found(KickScore score);
