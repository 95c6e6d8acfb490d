#include "control/midi/system.h"

#include <glib/gstdio.h>

#ifdef HALATION_JACK
#include <jack/jack.h>
#include <stdatomic.h>

struct MidiSystem {
    jack_client_t *jack; // or NULL for another system
    atomic_bool has_ended;
};

static void say_nothing(const char *message G_GNUC_UNUSED)
{
}

static void on_shutdown(void *system)
{
    ((MidiSystem *)system)->has_ended = true;
}

static bool join_jack(MidiSystem *system)
{
    jack_set_error_function(say_nothing);
    jack_set_info_function(say_nothing);
    system->jack = jack_client_open(MIDI_CLIENT_NAME "-watch", JackNoStartServer, NULL);
    if (system->jack)
        jack_on_shutdown(system->jack, on_shutdown, system);
    return system->jack != NULL;
}

void midi_system_close(MidiSystem *system)
{
    if (system->jack)
        jack_client_close(system->jack);
    g_free(system);
}

bool midi_system_is_alive(MidiSystem *system)
{
    return !system->has_ended;
}

// A port that went and came back between two looks has its old name, and no connection.
bool midi_system_carries(MidiSystem *system, const char *port)
{
    if (!system->jack)
        return true;
    const jack_port_t *source = jack_port_by_name(system->jack, port);
    const char **listeners = source ? jack_port_get_all_connections(system->jack, source) : NULL;
    bool reaches_us = false;
    for (const char **name = listeners; name && *name; name++)
        reaches_us |= g_str_has_prefix(*name, MIDI_CLIENT_NAME);
    jack_free(listeners);
    return reaches_us;
}

#else

struct MidiSystem {
    char unused;
};

static bool join_jack(MidiSystem *system G_GNUC_UNUSED)
{
    return false;
}

void midi_system_close(MidiSystem *system)
{
    g_free(system);
}

bool midi_system_is_alive(MidiSystem *system G_GNUC_UNUSED)
{
    return true;
}

bool midi_system_carries(MidiSystem *system G_GNUC_UNUSED, const char *port G_GNUC_UNUSED)
{
    return true;
}

#endif

MidiSystem *midi_system_open(enum RtMidiApi api)
{
    enum { READ_AND_WRITE = 6 };
    if (api == RTMIDI_API_RTMIDI_DUMMY ||
        (api == RTMIDI_API_LINUX_ALSA && g_access("/dev/snd/seq", READ_AND_WRITE) != 0))
        return NULL;
    g_autofree MidiSystem *system = g_new0(MidiSystem, 1);
    return api != RTMIDI_API_UNIX_JACK || join_jack(system) ? g_steal_pointer(&system) : NULL;
}
