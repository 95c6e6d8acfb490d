// A colour emoji as one channel, which can be painted at any size.
#pragma once

#include "text/canvas.h"

#include <ft2build.h>
#include FT_FREETYPE_H

typedef struct {
    Size size;
    Box extent;       // of the whole bitmap, in ems from the glyph's origin
    float coverage[]; // 0 to 1, from the bottom row up
} Stencil;

// `slot` holds a BGRA bitmap. Free the result with g_free.
Stencil *stencil_new(FT_GlyphSlot slot);

// The part of the extent that has ink.
Box stencil_ink(const Stencil *stencil);

void stencil_paint(const Stencil *stencil, const Canvas *canvas, Position place);
