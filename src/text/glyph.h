// Loads the glyphs that Pango chose, and paints them with FreeType, unhinted.
#pragma once

#include "text/stencil.h"

#include <pango/pango.h>
#include FT_GLYPH_H

// Either an outline or a stencil.
typedef struct {
    FT_Glyph outline;
    Stencil *stencil;
    Box ink; // in ems from its origin
} Glyph;

// Keeps the most recent font files open. It must outlive its glyphs.
typedef struct GlyphLoader GlyphLoader;

GlyphLoader *glyph_loader_new(void);
void glyph_loader_free(GlyphLoader *loader);

// False when there is nothing to paint, as for a space.
bool glyph_load(GlyphLoader *loader, PangoFont *font, PangoGlyph id, Glyph *glyph);
void glyph_clear(Glyph *glyph);

// What falls outside the canvas is clipped.
void glyph_paint(const Glyph *glyph, const Canvas *canvas, Position place);
