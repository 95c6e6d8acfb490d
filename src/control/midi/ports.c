#include "control/midi/ports.h"

#include "control/midi/system.h"

#include <string.h>

enum { SCAN_MILLISECONDS = 250, NAME_SIZE = 512, PORTS_LIMIT = 16, UNUSED_QUEUE_SIZE = 1 };

// An open port.
typedef struct {
    const MidiCallbacks *callbacks;
    RtMidiInPtr input;
    char *full_name; // RtMidi's
    char *name;
} Line;

// ALSA, JACK, CoreMIDI or Windows MM.
typedef struct {
    enum RtMidiApi api;
    MidiSystem *system; // NULL while it is not there
    RtMidiInPtr lister;
    GPtrArray *lines;
} Driver;

struct MidiPorts {
    MidiCallbacks callbacks;
    GThread *thread;
    GAsyncQueue *choices; // each a list of names; `ports` itself asks the thread to end
};

// One look at the ports.
typedef struct {
    const MidiCallbacks *callbacks;
    const GPtrArray *parts;
    GPtrArray *present, *heard;
} Scan;

static RtMidiInPtr new_input(enum RtMidiApi api, const char *client)
{
    RtMidiInPtr input = rtmidi_in_create(api, client, UNUSED_QUEUE_SIZE);
    if (input->ok)
        return input;
    rtmidi_in_free(input);
    return NULL;
}

// Bindings are saved under a port's name, so it loses the number that ALSA or Windows puts last,
// which depends on the order of plugging in. ALSA also puts the device's name first, once more.
static char *lasting_name(enum RtMidiApi api, const char *full_name)
{
    const char *colon = strchr(full_name, ':');
    const char *start = api == RTMIDI_API_LINUX_ALSA && colon ? colon + 1 : full_name;
    bool is_numbered = api == RTMIDI_API_LINUX_ALSA || api == RTMIDI_API_WINDOWS_MM;
    const char *end = is_numbered ? strrchr(start, ' ') : NULL;
    return g_utf8_make_valid(start, end ? end - start : -1);
}

static void on_message(double delay G_GNUC_UNUSED, const unsigned char *message, size_t size,
                       void *data)
{
    const Line *line = data;
    guint8 bytes[MIDI_MESSAGE_SIZE] = {0};
    if (size == 0 || size > sizeof bytes)
        return;
    memcpy(bytes, message, size);
    line->callbacks->on_message(line->callbacks->user, line->name, bytes);
}

static void line_free(void *data)
{
    Line *line = data;
    // RtMidi frees what its callback needs before it closes the port, unless that is done first.
    rtmidi_close_port(line->input);
    rtmidi_in_free(line->input);
    g_free(line->full_name);
    g_free(line->name);
    g_free(line);
}

static GPtrArray *list_ports(RtMidiInPtr input)
{
    GPtrArray *names = names_new();
    unsigned count = rtmidi_get_port_count(input);
    for (unsigned i = 0; input->ok && i < count; i++) {
        char name[NAME_SIZE] = "";
        rtmidi_get_port_name(input, i, name, &(int){sizeof name});
        g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

static void open_line(Driver *driver, const Scan *scan, const char *full_name)
{
    RtMidiInPtr input = new_input(driver->api, MIDI_CLIENT_NAME);
    if (!input)
        return;
    Line *line = g_new(Line, 1);
    *line =
        (Line){scan->callbacks, input, g_strdup(full_name), lasting_name(driver->api, full_name)};
    rtmidi_in_ignore_types(input, true, false, true);
    rtmidi_in_set_callback(input, on_message, line);
    // Ports are opened by their place in the list, which may have changed by now.
    g_autoptr(GPtrArray) names = list_ports(input);
    int index = names_find(names, full_name);
    if (index >= 0)
        rtmidi_open_port(input, index, "in");
    if (index >= 0 && input->ok && midi_system_carries(driver->system, full_name))
        g_ptr_array_add(driver->lines, line);
    else
        line_free(line);
}

static bool is_chosen(const Scan *scan, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    for (unsigned i = 0; i < scan->parts->len; i++) {
        g_autofree char *part = g_utf8_casefold(scan->parts->pdata[i], -1);
        if (strstr(folded, part))
            return true;
    }
    return false;
}

static gboolean has_full_name(const void *line, const void *full_name)
{
    return strcmp(((const Line *)line)->full_name, full_name) == 0;
}

static void driver_close(Driver *driver)
{
    g_ptr_array_set_size(driver->lines, 0);
    g_clear_pointer(&driver->lister, rtmidi_in_free);
    g_clear_pointer(&driver->system, midi_system_close);
}

static bool driver_revive(Driver *driver)
{
    if (driver->system && !midi_system_is_alive(driver->system)) {
        // A JACK server that is still stopping would wait five seconds on each client that leaves.
        g_usleep(SCAN_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
        driver_close(driver);
    }
    if (!driver->system)
        driver->system = midi_system_open(driver->api);
    if (driver->system && !driver->lister)
        driver->lister = new_input(driver->api, MIDI_CLIENT_NAME "-list");
    return driver->lister != NULL;
}

static void driver_scan(Driver *driver, Scan *scan)
{
    if (!driver_revive(driver))
        return;
    g_autoptr(GPtrArray) full_names = list_ports(driver->lister);
    for (unsigned i = driver->lines->len; i-- > 0;) {
        const Line *line = driver->lines->pdata[i];
        if (names_find(full_names, line->full_name) < 0 || !is_chosen(scan, line->name) ||
            !midi_system_carries(driver->system, line->full_name))
            g_ptr_array_remove_index(driver->lines, i);
    }
    for (unsigned i = 0; i < full_names->len; i++) {
        const char *full_name = full_names->pdata[i];
        char *name = lasting_name(driver->api, full_name);
        g_ptr_array_add(scan->present, name);
        if (is_chosen(scan, name) && driver->lines->len < PORTS_LIMIT &&
            !g_ptr_array_find_with_equal_func(driver->lines, full_name, has_full_name, NULL))
            open_line(driver, scan, full_name);
    }
    for (unsigned i = 0; i < driver->lines->len; i++)
        g_ptr_array_add(scan->heard, g_strdup(((Line *)driver->lines->pdata[i])->name));
}

static void scan_all(MidiPorts *ports, Driver *drivers, int count, const GPtrArray *parts)
{
    g_autoptr(GPtrArray) present = names_new();
    g_autoptr(GPtrArray) heard = names_new();
    for (int i = 0; i < count; i++)
        driver_scan(&drivers[i], &(Scan){&ports->callbacks, parts, present, heard});
    ports->callbacks.on_ports(ports->callbacks.user, present, heard);
}

// RtMidi gives no notice of a port that comes or goes, so the thread keeps looking.
static void *watch(void *data)
{
    MidiPorts *ports = data;
    enum RtMidiApi apis[RTMIDI_API_NUM];
    Driver drivers[RTMIDI_API_NUM];
    int count = rtmidi_get_compiled_api(apis, RTMIDI_API_NUM);
    for (int i = 0; i < count; i++)
        drivers[i] = (Driver){.api = apis[i], .lines = g_ptr_array_new_with_free_func(line_free)};

    g_autoptr(GPtrArray) parts = names_new();
    for (void *news = g_async_queue_pop(ports->choices); news != ports;
         news = g_async_queue_timeout_pop(ports->choices,
                                          SCAN_MILLISECONDS * G_TIME_SPAN_MILLISECOND)) {
        if (news) {
            g_ptr_array_unref(parts);
            parts = news;
        }
        scan_all(ports, drivers, count, parts);
    }
    for (int i = 0; i < count; i++) {
        driver_close(&drivers[i]);
        g_ptr_array_unref(drivers[i].lines);
    }
    return NULL;
}

MidiPorts *midi_ports_new(MidiCallbacks callbacks)
{
    MidiPorts *ports = g_new0(MidiPorts, 1);
    ports->callbacks = callbacks;
    ports->choices = g_async_queue_new();
    ports->thread = g_thread_new("midi", watch, ports);
    return ports;
}

void midi_ports_choose(MidiPorts *ports, GPtrArray *parts)
{
    g_async_queue_push(ports->choices, g_ptr_array_ref(parts));
}

void midi_ports_free(MidiPorts *ports)
{
    g_async_queue_push(ports->choices, ports);
    g_thread_join(ports->thread);
    g_async_queue_unref(ports->choices);
    g_free(ports);
}
