// Ties MIDI controls and foreign OSC addresses to the show's.
#pragma once

#include "control/hub.h"

extern const Surface BINDINGS;
