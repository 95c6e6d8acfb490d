// Shapes a word with Pango and draws it with FreeType. A typesetter belongs to one thread at a
// time.
#pragma once

#include "text/word.h"

typedef struct Typesetter Typesetter;

Typesetter *typesetter_new(void);
void typesetter_free(Typesetter *typesetter);

// Always gives an image: what cannot be drawn as asked is drawn with a fallback font, and named in
// the image's `problem`.
WordImage *typesetter_draw(Typesetter *typesetter, const WordSpec *spec, Size size, Size map_size);
