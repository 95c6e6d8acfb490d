// Turns a spec's `font` into something that Pango can shape with, and remembers the last few.
#pragma once

#include <pango/pango.h>

// Every word is shaped at this many pixels to the em and then scaled, so that it is one picture at
// any size.
enum { FONT_REFERENCE_EM = 256 };

typedef struct {
    PangoContext *context; // set to the font, or to a substitute
    char *problem;         // why it is a substitute; or NULL
} Font;

typedef struct Fonts Fonts;

Fonts *fonts_new(void);
void fonts_free(Fonts *fonts);

// `name` is a family with its style, or an absolute path. The result lasts until the next call.
const Font *fonts_get(Fonts *fonts, const char *name);
