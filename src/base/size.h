// Sizes in pixels, and boxes in picture coordinates.
#pragma once

#include <stdbool.h>

typedef struct {
    int width, height;
} Size;

// 0 to 1 from the bottom left. A box with no area is empty.
typedef struct {
    float left, bottom, right, top;
} Box;

static inline bool size_equal(Size a, Size b)
{
    return a.width == b.width && a.height == b.height;
}

static inline bool box_is_empty(Box box)
{
    return box.right <= box.left || box.top <= box.bottom;
}
