// Places a word's glyphs in the picture: wrapped, centred and shrunk to fit. It knows the picture's
// shape but nothing of pixels.
#pragma once

#include "text/glyph.h"
#include "text/word.h"

typedef struct {
    Glyph glyph;
    float x, y;    // its origin, in ems from the layout's
    int letter;    // where its letter starts in the text
    uint8_t order; // its letter's place in reading order, from 0 to 255
} PlacedGlyph;

typedef struct {
    GArray *glyphs;  // of PlacedGlyph: only those with ink
    GArray *missing; // of gunichar: each character that no font has, once
    float x, y;      // the origin, in picture coordinates
    float em_width;  // as a share of the picture's width
    float em_height; // as a share of its height
    Box box;         // round the ink, clipped to the picture
} Layout;

// `aspect` is the picture's width over its height.
Layout layout_new(const WordSpec *spec, float aspect, PangoContext *font, GlyphLoader *loader);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)
