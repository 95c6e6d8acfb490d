// The displays that are connected. For the main thread, with GLFW started.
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

typedef struct {
    GLFWmonitor *monitor; // void once events have been handled
    int number;           // from 1
    char *name;           // no two are the same
    Place place;
    int hertz; // 0 if unknown
} Display;

bool place_equal(Place a, Place b);

// Of Display: the primary one, and then the rest from left to right.
GPtrArray *displays_list(void);
bool displays_equal(const GPtrArray *a, const GPtrArray *b);

// These give NULL if there is none.
const Display *displays_find_name(const GPtrArray *displays, const char *name);
const Display *displays_find_number(const GPtrArray *displays, const char *number);
const Display *displays_find_middle(const GPtrArray *displays, Place place);

// Such as "1 (eDP-1), 2 (HDMI-1)". The caller frees it.
char *displays_to_text(const GPtrArray *displays);
// The entries of /status/displays. `filled` is a name, or NULL.
GPtrArray *displays_describe(const GPtrArray *displays, const char *filled);
