// The input devices of every audio system that answers. Belongs to one thread at a time.
#pragma once

#include <glib.h>
#include <soundio/soundio.h>

typedef struct AudioDevices AudioDevices;

// Connects to the audio systems, and stays connected until freed. NULL if none answers.
AudioDevices *audio_devices_scan(GError **error);
void audio_devices_free(AudioDevices *devices);

// For g_strfreev.
GStrv audio_devices_names(const AudioDevices *devices);

// Takes a choice as audio_input_choose does. The device belongs to `devices`.
struct SoundIoDevice *audio_devices_find(const AudioDevices *devices, const char *choice,
                                         GError **error);

// Hangs up on every audio system but that of `device`, which alone stays valid.
void audio_devices_keep_only(AudioDevices *devices, struct SoundIoDevice *device);

// Whether a device from the scan, and its server, are still there.
bool audio_device_is_present(const struct SoundIoDevice *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AudioDevices, audio_devices_free)
