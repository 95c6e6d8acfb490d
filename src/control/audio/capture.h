// An open input device, as a stream of mono samples. Belongs to one thread at a time.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct AudioCapture AudioCapture;

// Takes a choice as audio_input_choose does. Waits a few seconds at most. NULL on failure.
AudioCapture *audio_capture_open(const char *choice, GError **error);
void audio_capture_close(AudioCapture *capture);

// Within AUDIO_MIN_RATE..AUDIO_MAX_RATE.
int audio_capture_sample_rate(const AudioCapture *capture);

// Takes exactly `count` samples, or returns false if fewer have come.
bool audio_capture_read(AudioCapture *capture, float *samples, size_t count);

// False once the device or its server has gone, or has stopped sending. Call it after reading.
bool audio_capture_check(AudioCapture *capture, GError **error);
