// Where the renderer's window is, for the curtain and for the next renderer. It is plain data, in
// the handover.
#pragma once

#include "app/window/placement.h"

#include <stdatomic.h>

typedef struct {
    atomic_bool has_window, has_focus;
    Place windowed;
    char display[256];                     // the name of the one that it fills or waits for, or ""
    atomic_bool is_fullscreen, is_covered; // by the curtain
} Whereabouts;

// Both are for the renderer's main thread. The first takes a new window where the last one was, if
// there was one; `choice` is as for placement_keep.
void whereabouts_recall(const Whereabouts *whereabouts, Placement *placement, bool fullscreen,
                        const char *choice);
// Call it between rounds of events. It also brings the window back in front of the curtain.
void whereabouts_note(Whereabouts *whereabouts, const Placement *placement);
