// OSC packets to commands and back. liblo reads the messages; this takes bundles apart, and first
// tidies the forms that real senders produce and liblo refuses.
#pragma once

#include "param/command.h"

#include <stdint.h>

// The picture waits while a packet is applied, and a pattern stands for every address.
enum { BUNDLE_DEPTH_LIMIT = 8, PACKET_MESSAGE_LIMIT = 4096, PACKET_PATTERN_LIMIT = 64 };

// Commands to be applied together.
typedef struct {
    int64_t date; // as from g_get_real_time, or 0 for at once
    GPtrArray *commands;
} Batch;

// Whether to wait for it. A date that is over a second ahead comes from a wrong clock.
bool osc_date_is_ahead(int64_t date, int64_t now);

// An array of Batch. What cannot be read is left out, and the first cause is put in `error`.
// A packet with too many messages or patterns gives none, since a bundle is all or nothing.
GArray *osc_decode(const uint8_t *packet, size_t size, GError **error);
GBytes *osc_encode(const Command *command);
