// OSC over TCP, framed by length or by SLIP.
#pragma once

#include "control/hub.h"

extern const Surface OSC_TCP;
