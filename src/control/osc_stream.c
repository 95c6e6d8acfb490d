#include "control/osc_stream.h"

#include <string.h>

enum { END = 0xc0, ESCAPE = 0xdb, ESCAPED_END = 0xdc, ESCAPED_ESCAPE = 0xdd };
enum { HEADER = sizeof(uint32_t) };

void osc_stream_init(OscStream *stream)
{
    *stream = (OscStream){.frame = g_byte_array_new()};
}

void osc_stream_clear(OscStream *stream)
{
    g_byte_array_unref(stream->frame);
}

// No HTTP request opens with one of these, so a web page cannot smuggle OSC in as a body.
static Framing framing_of(uint8_t first)
{
    if (first == END || first == '/' || first == '#')
        return FRAMING_SLIP;
    return first == 0 ? FRAMING_LENGTH : FRAMING_UNKNOWN;
}

static void append(GByteArray *array, uint8_t byte)
{
    g_byte_array_append(array, &byte, 1);
}

// These two return the size that the packet is known to reach.
static size_t read_slip(OscStream *stream, uint8_t byte, bool *is_complete)
{
    *is_complete = byte == END;
    if (stream->is_escaped && (byte == ESCAPED_END || byte == ESCAPED_ESCAPE))
        append(stream->frame, byte == ESCAPED_END ? END : ESCAPE);
    else if (byte != END && byte != ESCAPE)
        append(stream->frame, byte);
    stream->is_escaped = byte == ESCAPE;
    return stream->frame->len;
}

static size_t read_counted(OscStream *stream, uint8_t byte, bool *is_complete)
{
    append(stream->frame, byte);
    if (stream->frame->len < HEADER)
        return 0;
    uint32_t header = 0;
    memcpy(&header, stream->frame->data, HEADER);
    size_t size = GUINT32_FROM_BE(header);
    *is_complete = stream->frame->len == HEADER + size;
    return size;
}

bool osc_stream_read(OscStream *stream, const uint8_t *bytes, size_t size, OscPacketFunc *take,
                     void *user, GError **error)
{
    for (size_t i = 0; i < size; i++) {
        if (stream->framing == FRAMING_UNKNOWN)
            stream->framing = framing_of(bytes[i]);
        if (stream->framing == FRAMING_UNKNOWN)
            return error_set(error, "this port takes OSC, framed by length or by SLIP");
        bool is_complete = false;
        size_t length = stream->framing == FRAMING_SLIP
                            ? read_slip(stream, bytes[i], &is_complete)
                            : read_counted(stream, bytes[i], &is_complete);
        if (length > OSC_FRAME_LIMIT)
            return error_set(error, "a packet is over the limit of %d KB", OSC_FRAME_LIMIT / 1024);
        if (is_complete && length > 0)
            take(user, stream->frame->data + stream->frame->len - length, length);
        if (is_complete)
            g_byte_array_set_size(stream->frame, 0);
    }
    return true;
}

GBytes *osc_stream_frame(Framing framing, GBytes *packet)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(packet, &size);
    GByteArray *frame = g_byte_array_sized_new(size + HEADER);
    if (framing == FRAMING_LENGTH) {
        uint32_t header = GUINT32_TO_BE(size);
        g_byte_array_append(frame, (const uint8_t *)&header, HEADER);
        return g_byte_array_free_to_bytes(g_byte_array_append(frame, bytes, size));
    }
    append(frame, END);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == END || bytes[i] == ESCAPE) {
            append(frame, ESCAPE);
            append(frame, bytes[i] == END ? ESCAPED_END : ESCAPED_ESCAPE);
        } else {
            append(frame, bytes[i]);
        }
    }
    append(frame, END);
    return g_byte_array_free_to_bytes(frame);
}
