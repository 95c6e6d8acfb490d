// OSC packets from any transport: decoded, held until their time, applied and answered.
#pragma once

#include "control/hub.h"

extern const Surface OSC_INBOX;

// `from` is admitted and has joined. It may leave while a bundle of its own is still waiting.
void osc_receive(Hub *hub, Peer *from, const void *packet, size_t size);
