// What RtMidi does not tell: whether a MIDI system is there at all, before it complains on the
// terminal, and whether a JACK server or one of its connections has gone. For one thread.
#pragma once

#include <glib.h>
#include <rtmidi_c.h>

// The start of the name of each client that we make.
#define MIDI_CLIENT_NAME "halation"

typedef struct MidiSystem MidiSystem;

// NULL if it is not there now. No server is ever started.
MidiSystem *midi_system_open(enum RtMidiApi api);
void midi_system_close(MidiSystem *system);

// If it is not, close every port and then the system, before opening it again.
bool midi_system_is_alive(MidiSystem *system);
// False if the port, by RtMidi's name for it, is known not to reach us.
bool midi_system_carries(MidiSystem *system, const char *port);
