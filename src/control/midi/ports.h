// The machine's MIDI inputs, kept open through replugs and server restarts by a thread of its own.
#pragma once

#include "base/names.h"

enum { MIDI_MESSAGE_SIZE = 3 };

// They come on other threads, and must not wait.
typedef struct {
    // A shorter message is padded with zeros.
    void (*on_message)(void *user, const char *port, const guint8 bytes[MIDI_MESSAGE_SIZE]);
    // All the ports that there are, and those being heard. The lists are lent.
    void (*on_ports)(void *user, GPtrArray *present, GPtrArray *heard);
    void *user;
} MidiCallbacks;

typedef struct MidiPorts MidiPorts;

// NULL in a build without MIDI. It hears no port until some are chosen.
MidiPorts *midi_ports_new(MidiCallbacks callbacks);
// Hears the ports with one of `parts` in their name, in any case. "" is in every name.
void midi_ports_choose(MidiPorts *ports, GPtrArray *parts);
// No callback comes after it.
void midi_ports_free(MidiPorts *ports);
