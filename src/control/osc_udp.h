// OSC over UDP, on sockets of our own, since liblo's listen on every interface.
#pragma once

#include "control/hub.h"

extern const Surface OSC_UDP;
