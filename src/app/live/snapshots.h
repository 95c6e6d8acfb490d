// /snapshot: reads the picture on the drawing thread, and writes the PNG on another.
#pragma once

#include "app/session/session.h"
#include "render/gl/target.h"

typedef struct {
    Session *session;
    GThreadPool *writer;
} Snapshots;

void snapshots_init(Snapshots *snapshots, Session *session);
// Waits for those being written.
void snapshots_clear(Snapshots *snapshots);

// The name of the next one that was asked for, or NULL. The caller frees it.
char *snapshots_next(Snapshots *snapshots);
void snapshots_take(Snapshots *snapshots, const char *name, const Target *picture, bool has_alpha);
