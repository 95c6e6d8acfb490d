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
} Desk;
