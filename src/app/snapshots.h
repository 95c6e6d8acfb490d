// /snapshot: reads the picture on the drawing thread, and writes the PNG on another.
#pragma once

#include "app/session.h"
#include "render/renderer.h"

typedef struct {
    Session *session;
    GThreadPool *writer;
} Snapshots;

void snapshots_init(Snapshots *snapshots, Session *session);
// Waits for those being written.
void snapshots_clear(Snapshots *snapshots);

// Takes the next one that was asked for, if any, of the show as it is at `time`.
void snapshots_serve(Snapshots *snapshots, Renderer *renderer, double time, Size size);
