// A small copy of the picture for the remote. None is made unless someone is watching.
#pragma once

#include "render/gl/readback.h"

// Shared between the drawing thread and the one that watches. A zeroed one is ready to use.
typedef struct {
    GMutex lock;
    double wanted_until, next_due;
    Capture *capture; // read, and not yet encoded
    GBytes *jpeg;     // the watcher's
} Preview;

void preview_clear(Preview *preview);

// The latest picture as a JPEG, or NULL; lent until the next call. It keeps them coming for a
// second.
GBytes *preview_watch(Preview *preview, double now);

// For the drawing thread. `small` is its own, to draw the copy in.
bool preview_is_due(Preview *preview, double now);
void preview_take(Preview *preview, const Target *picture, Target *small, double now);
