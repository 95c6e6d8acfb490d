// A copy of the registry for the control thread, so that surfaces read it with no lock and learn
// what has changed, whoever changed it.
#pragma once

#include "param/registry.h"

// A zeroed mirror is ready to use.
typedef struct {
    Registry *registry;
    unsigned shape;

    // Since the last mirror_forget_changes.
    GHashTable *changed; // a set of this registry's Params
    bool reshaped;       // addresses, ranges or choices differ, and earlier Param pointers are void
} Mirror;

void mirror_update(Mirror *mirror, const Registry *source);
void mirror_forget_changes(Mirror *mirror);
void mirror_clear(Mirror *mirror);
