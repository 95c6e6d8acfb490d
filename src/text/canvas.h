// The pixels that glyphs are painted on.
#pragma once

#include "base/size.h"

#include <stdint.h>

// Rows run from the bottom up.
typedef struct {
    Size size;
    uint8_t *coverage;
    uint8_t *order; // of the letter that covers each inked pixel; NULL when it is not wanted
} Canvas;

// Where a glyph goes on a canvas, in its pixels.
typedef struct {
    double x, y;                // the glyph's origin
    double em_width, em_height; // these differ where pixels are not square
    uint8_t order;
} Position;

// Paints `length` pixels rightwards from (x, y), all of which must be on the canvas.
void canvas_paint_row(const Canvas *canvas, int x, int y, int length, const uint8_t *coverage,
                      uint8_t order);
