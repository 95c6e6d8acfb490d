#include "control/audio/input.h"

#include "control/audio/capture.h"
#include "control/audio/devices.h"

#define POLL_INTERVAL (4 * G_TIME_SPAN_MILLISECOND)
#define RETRY_INTERVAL G_TIME_SPAN_SECOND

struct AudioInput {
    AudioCallbacks callbacks;
    GAsyncQueue *choices; // of device names, ended by the AudioInput itself
    GThread *thread;
};

// What the input's thread keeps to itself.
typedef struct {
    AudioCallbacks callbacks;
    char *device;
    AudioCapture *capture;
    AudioAnalysis *analysis;
    double time, time_at_open;
    bool has_problem;
} Listener;

// The first cause stands until it is cleared, or every retry would add its own.
static void raise_problem(Listener *listener, const GError *error)
{
    if (!listener->has_problem)
        listener->callbacks.on_problem(listener->callbacks.user, error->message);
    listener->has_problem = true;
}

static void clear_problem(Listener *listener)
{
    if (listener->has_problem)
        listener->callbacks.on_problem(listener->callbacks.user, NULL);
    listener->has_problem = false;
}

static void open_device(Listener *listener)
{
    g_autoptr(GError) error = NULL;
    listener->capture = audio_capture_open(listener->device, &error);
    if (!listener->capture) {
        raise_problem(listener, error);
        return;
    }
    listener->analysis = audio_analysis_new(audio_capture_sample_rate(listener->capture));
    listener->time_at_open = listener->time;
    clear_problem(listener);
}

static void close_device(Listener *listener)
{
    if (!listener->capture)
        return;
    AudioFeatures silence = {.time = listener->time};
    listener->callbacks.on_features(listener->callbacks.user, &silence);
    g_clear_pointer(&listener->capture, audio_capture_close);
    g_clear_pointer(&listener->analysis, audio_analysis_free);
}

static void analyse_new_sound(Listener *listener)
{
    size_t hop_size = audio_analysis_hop_size(listener->analysis);
    g_autofree float *hop = g_new(float, hop_size);
    while (audio_capture_read(listener->capture, hop, hop_size)) {
        AudioFeatures features = audio_analysis_step(listener->analysis, hop);
        features.time += listener->time_at_open;
        listener->time = features.time;
        listener->callbacks.on_features(listener->callbacks.user, &features);
    }
    g_autoptr(GError) error = NULL;
    if (!audio_capture_check(listener->capture, &error)) {
        close_device(listener);
        raise_problem(listener, error);
    }
}

// Takes ownership of `device`.
static void change_device(Listener *listener, char *device)
{
    if (g_strcmp0(device, listener->device) != 0) {
        close_device(listener);
        clear_problem(listener);
    }
    g_free(listener->device);
    listener->device = device;
}

// Waits until there is work to do. NULL if that is not a new choice.
static void *wait_for_choice(AudioInput *input, const Listener *listener)
{
    if (!listener->device || !*listener->device)
        return g_async_queue_pop(input->choices);
    return g_async_queue_timeout_pop(input->choices,
                                     listener->capture ? POLL_INTERVAL : RETRY_INTERVAL);
}

static void *listen_until_freed(void *data)
{
    AudioInput *input = data;
    Listener listener = {.callbacks = input->callbacks};
    for (void *choice; (choice = wait_for_choice(input, &listener)) != input;) {
        if (choice)
            change_device(&listener, choice);
        bool superseded = g_async_queue_length(input->choices) > 0;
        if (listener.capture)
            analyse_new_sound(&listener);
        else if (g_strcmp0(listener.device, "") != 0 && !superseded)
            open_device(&listener);
    }
    close_device(&listener);
    g_free(listener.device);
    return NULL;
}

AudioInput *audio_input_new(AudioCallbacks callbacks)
{
    AudioInput *input = g_new(AudioInput, 1);
    *input = (AudioInput){.callbacks = callbacks, .choices = g_async_queue_new()};
    return input;
}

void audio_input_choose(AudioInput *input, const char *device)
{
    if (!input->thread && !*device)
        return;
    g_async_queue_push(input->choices, g_strdup(device));
    if (!input->thread)
        input->thread = g_thread_new("audio input", listen_until_freed, input);
}

void audio_input_free(AudioInput *input)
{
    if (!input)
        return;
    if (input->thread) {
        g_async_queue_push(input->choices, input);
        g_thread_join(input->thread);
    }
    g_async_queue_unref(input->choices);
    g_free(input);
}

GStrv audio_input_list(GError **error)
{
    g_autoptr(AudioDevices) devices = audio_devices_scan(error);
    return devices ? audio_devices_names(devices) : NULL;
}
