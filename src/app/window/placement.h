// Keeps a window on the chosen display while displays come, go and change mode. For the main
// thread.
#pragma once

#include "app/window/displays.h"

typedef enum { PLACED_NOWHERE, PLACED_IN_WINDOW, PLACED_WAITING, PLACED_FULLSCREEN } Placed;

// Set the first two fields, and leave the rest zero. The window starts hidden.
typedef struct {
    GLFWwindow *window;
    bool hides; // unless it is fullscreen; otherwise it waits for its display as a small window

    Placed placed;
    GPtrArray *displays; // as last seen
    char *name;          // of the display that the choice has meant, or NULL if none yet

    char *choice;
    GPtrArray *others; // the displays that were there when `name` was found
    Place windowed;    // to go back to
    int64_t next_look;
    int checks; // still to be made of the window's fit, after a change
} Placement;

// Call it between rounds of events. `choice` is a name, a number, or "" for the display that the
// window is on. True if it has looked at the displays, which it does a few times a second.
bool placement_keep(Placement *placement, bool fullscreen, const char *choice);
void placement_clear(Placement *placement);
