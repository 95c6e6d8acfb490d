// Pictures on their way out of GL. They are read as GL holds them, which costs the drawing thread
// least, and any other thread can then put them in the order that files and pipes have.
#pragma once

#include "render/gl/target.h"

// As GL holds it: BGRA with premultiplied alpha, bottom row first.
typedef struct {
    Size size;
    bool has_alpha; // otherwise its fourth bytes mean nothing
    uint8_t bytes[];
} Capture;

static inline size_t capture_length(Size size)
{
    return (size_t)size.width * size.height * 4;
}

// Both are freed with g_free. Reading waits for the picture to be drawn.
Capture *capture_new(Size size);
Capture *capture_read(const Target *target, bool has_alpha);
// Moves `capture` towards `other` by `share`, from 0 to 1.
void capture_mix(Capture *capture, const Capture *other, double share);
// Writes RGBA with straight alpha, top row first.
void capture_to_rgba(const Capture *capture, uint8_t *rgba);

// A reading that does not wait. Zeroed, it is idle. It belongs to the context that first began it,
// and always reads pictures of one size.
typedef struct {
    GLuint buffer;
    GLsync fence; // NULL while it is idle
} Readback;

void readback_begin(Readback *readback, const Target *target);
bool readback_is_ready(const Readback *readback);
// Fills in the capture's bytes, and goes idle. False if the driver has lost them.
bool readback_end(Readback *readback, Capture *capture);
void readback_clear(Readback *readback);
