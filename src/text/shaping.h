// One line of a phrase as glyphs: Pango's kerning, direction and fallback, with our own tracking.
#pragma once

#include "text/phrase.h"

// Lengths are in ems, from the left end of the baseline, with y upwards.
typedef struct {
    PangoFont *font;
    PangoGlyph id; // for a character that no font has, PANGO_GET_UNKNOWN_GLYPH of it
    int letter;    // where its letter starts in the phrase
    float x, y;
    float advance; // with tracking
} ShapedGlyph;

// Returns ShapedGlyphs from left to right. The array holds a reference to their fonts.
GArray *shape_line(PangoContext *context, const Phrase *phrase, Range line, float tracking);
