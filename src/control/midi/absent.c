// Stands in for ports.c in a build without RtMidi.
#include "control/midi/ports.h"

MidiPorts *midi_ports_new(MidiCallbacks callbacks G_GNUC_UNUSED)
{
    return NULL;
}

void midi_ports_choose(MidiPorts *ports G_GNUC_UNUSED, GPtrArray *parts G_GNUC_UNUSED)
{
}

void midi_ports_free(MidiPorts *ports G_GNUC_UNUSED)
{
}
