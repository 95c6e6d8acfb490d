#include "control/audio/capture.h"

#include "base/errand.h"
#include "base/error.h"
#include "control/audio/analysis.h"
#include "control/audio/devices.h"

#include <stdatomic.h>
#include <stdint.h>

#define PREFERRED_RATE 48000
#define LATENCY_SECONDS 0.01
#define RING_SIZE (1u << 17) // samples; a power of two, so that the counters may wrap
#define PATIENCE (5 * G_TIME_SPAN_SECOND)

typedef struct SoundIoInStream SoundIoInStream;

static const enum SoundIoFormat FORMATS[] = {SoundIoFormatFloat32NE, SoundIoFormatS32NE,
                                             SoundIoFormatS16NE};

struct AudioCapture {
    AudioDevices *devices;
    SoundIoInStream *stream;
    gint64 last_heard;

    // Shared with the real-time thread.
    float ring[RING_SIZE];
    atomic_uint written, taken;
    atomic_bool broken;
};

static float sample_at(const void *sample, enum SoundIoFormat format)
{
    if (format == SoundIoFormatS16NE)
        return *(const int16_t *)sample / (float)INT16_MAX;
    if (format == SoundIoFormatS32NE)
        return *(const int32_t *)sample / (float)INT32_MAX;
    return *(const float *)sample;
}

// Drops what does not fit. No areas means a hole in the stream, which is stored as silence.
static void store_as_mono(SoundIoInStream *stream, const struct SoundIoChannelArea *areas,
                          int count)
{
    AudioCapture *capture = stream->userdata;
    int channels = stream->layout.channel_count;
    unsigned written = capture->written, full = capture->taken + RING_SIZE;
    for (ptrdiff_t frame = 0; frame < count && written != full; frame++) {
        float sum = 0;
        for (int c = 0; areas && c < channels; c++)
            sum += sample_at(areas[c].ptr + frame * areas[c].step, stream->format);
        capture->ring[written++ % RING_SIZE] = sum / channels;
    }
    capture->written = written;
}

static void on_stream_error(SoundIoInStream *stream, int code G_GNUC_UNUSED)
{
    AudioCapture *capture = stream->userdata;
    capture->broken = true;
}

static void on_sound(SoundIoInStream *stream, int at_least G_GNUC_UNUSED, int available)
{
    while (available > 0) {
        struct SoundIoChannelArea *areas;
        int count = available;
        int code = soundio_instream_begin_read(stream, &areas, &count);
        if (!code && count > 0) {
            store_as_mono(stream, areas, count);
            code = soundio_instream_end_read(stream);
        }
        if (code)
            on_stream_error(stream, code);
        if (code || count == 0)
            return;
        available -= count;
    }
}

static enum SoundIoFormat choose_format(struct SoundIoDevice *device)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (soundio_device_supports_format(device, FORMATS[i]))
            return FORMATS[i];
    return SoundIoFormatInvalid;
}

// Returns a SoundIoError.
static int start_stream(AudioCapture *capture, struct SoundIoDevice *device)
{
    SoundIoInStream *stream = capture->stream = soundio_instream_create(device);
    if (!stream)
        return SoundIoErrorNoMem;
    stream->name = "Halation input";
    stream->userdata = capture;
    stream->read_callback = on_sound;
    stream->error_callback = on_stream_error;
    stream->software_latency = LATENCY_SECONDS;
    stream->format = choose_format(device);
    stream->sample_rate = soundio_device_nearest_sample_rate(device, PREFERRED_RATE);
    // Left alone, libsoundio would take every JACK port, and it has names for only eight.
    if (device->soundio->current_backend == SoundIoBackendJack &&
        device->current_layout.channel_count > 2)
        stream->layout = *soundio_channel_layout_get_default(2);
    if (stream->format == SoundIoFormatInvalid || stream->sample_rate < AUDIO_MIN_RATE ||
        stream->sample_rate > AUDIO_MAX_RATE)
        return SoundIoErrorIncompatibleDevice;
    int code = soundio_instream_open(stream);
    return code ? code : soundio_instream_start(stream);
}

static bool connect_capture(AudioCapture *capture, const char *choice, GError **error)
{
    capture->devices = audio_devices_scan(error);
    if (!capture->devices) {
        g_prefix_error(error, "audio input \"%s\": ", choice);
        return false;
    }
    struct SoundIoDevice *device = audio_devices_find(capture->devices, choice, error);
    if (!device)
        return false;
    audio_devices_keep_only(capture->devices, device);
    int code = start_stream(capture, device);
    if (code)
        return error_set(error, "audio input \"%s\": %s", device->name, soundio_strerror(code));
    capture->last_heard = g_get_monotonic_time();
    return true;
}

// libsoundio waits for ever on a stream that PulseAudio refuses, as it does when the device has
// just been unplugged. So each attempt is an errand.
typedef struct {
    char *choice;
    AudioCapture *capture;
    GError *error;
} Attempt;

static void attempt_free(void *data)
{
    Attempt *attempt = data;
    audio_capture_close(attempt->capture);
    g_clear_error(&attempt->error);
    g_free(attempt->choice);
    g_free(attempt);
}

static void attempt_run(void *data)
{
    Attempt *attempt = data;
    attempt->capture = g_new0(AudioCapture, 1);
    if (!connect_capture(attempt->capture, attempt->choice, &attempt->error))
        g_clear_pointer(&attempt->capture, audio_capture_close);
}

AudioCapture *audio_capture_open(const char *choice, GError **error)
{
    Attempt *attempt = g_new0(Attempt, 1);
    attempt->choice = g_strdup(choice);
    Errand *errand = errand_start("audio open", attempt_run, attempt, attempt_free);
    AudioCapture *capture = NULL;
    if (!errand_wait(errand, PATIENCE))
        error_format(error, "audio input \"%s\" does not answer", choice);
    else if (attempt->capture)
        capture = g_steal_pointer(&attempt->capture);
    else
        g_propagate_error(error, g_steal_pointer(&attempt->error));
    errand_finish(errand);
    return capture;
}

void audio_capture_close(AudioCapture *capture)
{
    if (!capture)
        return;
    soundio_instream_destroy(capture->stream);
    audio_devices_free(capture->devices);
    g_free(capture);
}

int audio_capture_sample_rate(const AudioCapture *capture)
{
    return capture->stream->sample_rate;
}

bool audio_capture_read(AudioCapture *capture, float *samples, size_t count)
{
    unsigned taken = capture->taken;
    if (capture->written - taken < count)
        return false;
    for (size_t i = 0; i < count; i++)
        samples[i] = capture->ring[taken++ % RING_SIZE];
    capture->taken = taken;
    capture->last_heard = g_get_monotonic_time();
    return true;
}

bool audio_capture_check(AudioCapture *capture, GError **error)
{
    const struct SoundIoDevice *device = capture->stream->device;
    // An unbroken stream proves nothing: PulseAudio moves it to another device when its own goes.
    if (capture->broken || !audio_device_is_present(device))
        return error_set(error, "audio input \"%s\" has gone; waiting for it", device->name);
    if (g_get_monotonic_time() - capture->last_heard > PATIENCE)
        return error_set(error, "audio input \"%s\" sends nothing; trying again", device->name);
    return true;
}
