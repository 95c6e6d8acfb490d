// The show, as the control layer sees it.
#pragma once

#include "base/report.h"
#include "param/registry.h"

typedef struct {
    Registry *registry;
    GMutex *lock; // over the registry and its values; the picture waits while it is held
    Report *report;

    // For a hub that is to be opened.
    void *user;
    // Applies the commands together. Call it without the lock. `answers` may be NULL.
    void (*run)(void *user, const GPtrArray *commands, GPtrArray *answers);
    // Brings the /status values up to date. Call it with the lock.
    void (*refresh)(void *user);
    // The latest small JPEG of the picture, or NULL; lent until the next call. The same pointer
    // means no new picture. A call keeps them coming for a second.
    GBytes *(*preview)(void *user);
} Desk;
