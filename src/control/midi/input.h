// MIDI ports, through RtMidi.
#pragma once

#include "control/hub.h"

extern const Surface MIDI_INPUT;
