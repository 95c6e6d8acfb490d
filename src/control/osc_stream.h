// OSC packets in a stream of bytes: after a 32-bit length (OSC 1.0), or in SLIP (OSC 1.1).
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { OSC_FRAME_LIMIT = 1 << 20 };

typedef enum { FRAMING_UNKNOWN, FRAMING_LENGTH, FRAMING_SLIP } Framing;

typedef struct {
    Framing framing; // told by the first byte
    GByteArray *frame;
    bool is_escaped;
} OscStream;

typedef void OscPacketFunc(void *user, const uint8_t *packet, size_t size);

void osc_stream_init(OscStream *stream);
void osc_stream_clear(OscStream *stream);

// Calls `take` with each packet that these bytes complete. After a failure, drop the connection.
bool osc_stream_read(OscStream *stream, const uint8_t *bytes, size_t size, OscPacketFunc *take,
                     void *user, GError **error);
GBytes *osc_stream_frame(Framing framing, GBytes *packet);
