// Where the picture goes: a GLFW window, or nowhere, through EGL.
#pragma once

#include "app/live/gig.h"
#include "render/gl/headless.h"

typedef struct Screen Screen;

typedef struct {
    Size size;          // in pixels; never zero
    float pixel_ratio;  // 1 when fullscreen, where every pixel is drawn
    unsigned exposures; // goes up when the system has lost the window's picture
} ScreenState;

// These three are for the main thread only, as GLFW demands. No context is left current.
Screen *screen_open(Gig *gig, GError **error);
void screen_close(Screen *screen);
// Handles input for a moment, and follows /output/fullscreen and /output/display.
void screen_wait(Screen *screen);

// Any thread.
bool screen_has_window(const Screen *screen);
ScreenState screen_state(Screen *screen);
void screen_use(Screen *screen, ContextRole role);
void screen_swap(Screen *screen);
