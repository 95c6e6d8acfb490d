// Choosing the display that a window fills. For the main thread.
#pragma once

#include "base/error.h"
#include "base/size.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// On the desktop, in the system's points.
typedef struct {
    int x, y;
    Size size;
} Place;

// `wanted` is a display's name or its number from 1. If it is NULL, the window fills the display
// that has the middle of `place`.
bool display_fill(GLFWwindow *window, const char *wanted, Place place, GError **error);
