#include "control/audio/devices.h"

#include "base/error.h"

#include <string.h>

#ifdef __linux__
#include <alsa/asoundlib.h>
#endif

typedef struct SoundIo SoundIo;
typedef struct SoundIoDevice SoundIoDevice;

// Named one by one, because soundio_connect falls back to a dummy that records nothing.
static const enum SoundIoBackend SERVERS[] = {SoundIoBackendPulseAudio, SoundIoBackendJack,
                                              SoundIoBackendCoreAudio, SoundIoBackendWasapi};

struct AudioDevices {
    GPtrArray *systems; // of SoundIo, whose userdata turns NULL when its server goes
    GPtrArray *inputs;  // of SoundIoDevice
    SoundIoDevice *default_input;
};

#ifdef __linux__
static void ignore_alsa_message(const char *file G_GNUC_UNUSED, int line G_GNUC_UNUSED,
                                const char *function G_GNUC_UNUSED, int code G_GNUC_UNUSED,
                                const char *format G_GNUC_UNUSED, ...)
{
}

// Both settings are process-wide, so they are made before there is a second thread.
__attribute__((constructor)) static void configure_audio_libraries(void)
{
    snd_lib_error_set_handler(ignore_alsa_message);
    // libsoundio does not ask PulseAudio to lower a device's latency, which starts at two seconds.
    g_setenv("PULSE_LATENCY_MSEC", "10", false);
}
#endif

static void ignore_priority_warning(void)
{
}

static void on_server_gone(SoundIo *system, int code G_GNUC_UNUSED)
{
    system->userdata = NULL;
}

static void add_inputs(AudioDevices *devices, SoundIo *system)
{
    for (int i = 0; i < soundio_input_device_count(system); i++) {
        SoundIoDevice *device = soundio_get_input_device(system, i);
        // A raw device repeats a shared one, and would lock other programs out.
        if (device->is_raw || device->probe_error) {
            soundio_device_unref(device);
            continue;
        }
        g_ptr_array_add(devices->inputs, device);
        if (!devices->default_input && i == soundio_default_input_device_index(system))
            devices->default_input = device;
    }
}

static void add_system(AudioDevices *devices, enum SoundIoBackend backend)
{
    SoundIo *system = soundio_create();
    if (!system)
        return;
    system->app_name = "Halation";
    system->userdata = devices;
    system->on_backend_disconnect = on_server_gone;
    system->emit_rtprio_warning = ignore_priority_warning;
    bool connected = soundio_connect_backend(system, backend) == SoundIoErrorNone;
    if (connected)
        soundio_flush_events(system);
    if (!connected || !system->userdata) {
        soundio_destroy(system);
        return;
    }
    g_ptr_array_add(devices->systems, system);
    add_inputs(devices, system);
}

AudioDevices *audio_devices_scan(GError **error)
{
    g_autoptr(AudioDevices) devices = g_new0(AudioDevices, 1);
    devices->systems = g_ptr_array_new_with_free_func((GDestroyNotify)soundio_destroy);
    devices->inputs = g_ptr_array_new_with_free_func((GDestroyNotify)soundio_device_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(SERVERS); i++)
        add_system(devices, SERVERS[i]);
    // The bare hardware is ours to take only where no server manages it.
    if (devices->systems->len == 0)
        add_system(devices, SoundIoBackendAlsa);
    if (devices->systems->len == 0) {
        error_format(error, "no audio server or sound card answers");
        return NULL;
    }
    return g_steal_pointer(&devices);
}

void audio_devices_free(AudioDevices *devices)
{
    if (!devices)
        return;
    g_ptr_array_unref(devices->inputs);
    g_ptr_array_unref(devices->systems);
    g_free(devices);
}

static char *name_of(const SoundIoDevice *device)
{
    return g_utf8_make_valid(device->name, -1);
}

GStrv audio_devices_names(const AudioDevices *devices)
{
    GStrv names = g_new0(char *, devices->inputs->len + 1);
    for (guint i = 0; i < devices->inputs->len; i++)
        names[i] = name_of(devices->inputs->pdata[i]);
    return names;
}

static char *quoted_names(const GPtrArray *inputs)
{
    GString *text = g_string_new(inputs->len > 0 ? "" : "none");
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *name = name_of(inputs->pdata[i]);
        g_string_append_printf(text, "%s\"%s\"", i > 0 ? ", " : "", name);
    }
    return g_string_free(text, false);
}

static char *fold_case(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

// The first device with this very name, or else all whose names contain it.
static GPtrArray *match_name(const AudioDevices *devices, const char *choice)
{
    g_autofree char *wanted = fold_case(choice);
    GPtrArray *matches = g_ptr_array_new();
    for (guint i = 0; i < devices->inputs->len; i++) {
        SoundIoDevice *device = devices->inputs->pdata[i];
        g_autofree char *name = fold_case(device->name);
        bool exact = g_str_equal(name, wanted);
        if (exact)
            g_ptr_array_set_size(matches, 0);
        if (strstr(name, wanted))
            g_ptr_array_add(matches, device);
        if (exact)
            break;
    }
    return matches;
}

SoundIoDevice *audio_devices_find(const AudioDevices *devices, const char *choice, GError **error)
{
    if (g_ascii_strcasecmp(choice, "default") == 0 && devices->default_input)
        return devices->default_input;
    g_autoptr(GPtrArray) matches = match_name(devices, choice);
    if (matches->len == 1)
        return matches->pdata[0];
    g_autofree char *names = quoted_names(matches->len > 0 ? matches : devices->inputs);
    if (matches->len > 0)
        error_format(error, "several audio inputs match \"%s\": %s", choice, names);
    else
        error_format(error, "no audio input matches \"%s\"; the inputs are: %s", choice, names);
    return NULL;
}

void audio_devices_keep_only(AudioDevices *devices, SoundIoDevice *device)
{
    soundio_device_ref(device);
    g_ptr_array_set_size(devices->inputs, 0);
    g_ptr_array_add(devices->inputs, device);
    devices->default_input = NULL;
    for (guint i = devices->systems->len; i-- > 0;)
        if (devices->systems->pdata[i] != device->soundio)
            g_ptr_array_remove_index(devices->systems, i);
}

bool audio_device_is_present(const SoundIoDevice *device)
{
    SoundIo *system = device->soundio;
    soundio_flush_events(system);
    bool present = false;
    for (int i = 0; system->userdata && !present && i < soundio_input_device_count(system); i++) {
        SoundIoDevice *other = soundio_get_input_device(system, i);
        present = soundio_device_equal(device, other);
        soundio_device_unref(other);
    }
    return present;
}
