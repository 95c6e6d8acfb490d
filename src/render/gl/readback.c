#include "render/gl/readback.h"

#include <math.h>
#include <string.h>

enum { BLUE, GREEN, RED, ALPHA };

Capture *capture_new(Size size)
{
    Capture *capture = g_malloc(sizeof *capture + capture_length(size));
    *capture = (Capture){.size = size};
    return capture;
}

// Into the bound pixel buffer, if `bytes` is NULL.
static void read_pixels(const Target *target, uint8_t *bytes)
{
    target_bind(target);
    glReadPixels(0, 0, target->size.width, target->size.height, GL_BGRA, GL_UNSIGNED_BYTE, bytes);
}

Capture *capture_read(const Target *target, bool has_alpha)
{
    Capture *capture = capture_new(target->size);
    capture->has_alpha = has_alpha;
    read_pixels(target, capture->bytes);
    return capture;
}

void capture_mix(Capture *capture, const Capture *other, double share)
{
    unsigned weight = (unsigned)lround(share * 256);
    size_t length = capture_length(capture->size);
    for (size_t i = 0; i < length; i++)
        capture->bytes[i] =
            (capture->bytes[i] * (256 - weight) + other->bytes[i] * weight + 128) / 256;
}

// A pixel at a time, as one number, which compilers turn into vector code.
static void convert_opaque(const uint8_t *restrict in, uint8_t *restrict out, size_t length)
{
    for (size_t i = 0; i < length; i += 4) {
        uint32_t pixel = 0;
        memcpy(&pixel, in + i, sizeof pixel);
        uint32_t argb = GUINT32_FROM_LE(pixel);
        pixel =
            GUINT32_TO_LE(0xFF000000 | (argb & 0xFF) << 16 | (argb & 0xFF00) | (argb >> 16 & 0xFF));
        memcpy(out + i, &pixel, sizeof pixel);
    }
}

// Straight alpha cannot say "light that covers nothing", so a glow that is brighter than its alpha
// is given the alpha that it needs to keep its colour.
static void convert_transparent(const uint8_t *restrict in, uint8_t *restrict out, size_t length)
{
    for (size_t i = 0; i < length; i += 4) {
        uint8_t alpha = MAX(MAX(in[i + ALPHA], in[i + RED]), MAX(in[i + GREEN], in[i + BLUE]));
        float gain = alpha ? (float)UINT8_MAX / (float)alpha : 0;
        for (int channel = 0; channel < 3; channel++)
            out[i + channel] = (uint8_t)lrintf((float)in[i + RED - channel] * gain);
        out[i + 3] = alpha;
    }
}

void capture_to_rgba(const Capture *capture, uint8_t *rgba)
{
    size_t row = (size_t)capture->size.width * 4;
    for (int y = capture->size.height - 1; y >= 0; y--, rgba += row) {
        if (capture->has_alpha)
            convert_transparent(capture->bytes + row * y, rgba, row);
        else
            convert_opaque(capture->bytes + row * y, rgba, row);
    }
}

void readback_begin(Readback *readback, const Target *target)
{
    bool is_new = !readback->buffer;
    if (is_new)
        glGenBuffers(1, &readback->buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    if (is_new)
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)capture_length(target->size), NULL,
                     GL_STREAM_READ);
    read_pixels(target, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool readback_is_ready(const Readback *readback)
{
    return readback->fence &&
           glClientWaitSync(readback->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

bool readback_end(Readback *readback, Capture *capture)
{
    glDeleteSync(g_steal_pointer(&readback->fence));
    size_t length = capture_length(capture->size);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    const void *bytes =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)length, GL_MAP_READ_BIT);
    if (bytes)
        memcpy(capture->bytes, bytes, length);
    bool is_whole = bytes && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return is_whole;
}

void readback_clear(Readback *readback)
{
    glDeleteSync(readback->fence);
    glDeleteBuffers(1, &readback->buffer);
    *readback = (Readback){0};
}
