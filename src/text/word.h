// A word as the show asks for it, and the pictures of it that a look draws from.
#pragma once

#include "base/size.h"

#include <glib.h>
#include <stdint.h>

typedef enum { CASE_AS_TYPED, CASE_UPPER, CASE_LOWER } LetterCase;

// Both strings are GRefStrings, owned by the spec.
typedef struct {
    char *text; // valid UTF-8, never markup; empty clears the stage
    char *font; // a family with its style, such as "Quicksand Bold", or an absolute path
    LetterCase letter_case;
    float size;     // the em, in picture heights, before any shrinking
    float fit;      // the share of the picture's width that the word may fill
    float center;   // of the word, as a share of the width from the left
    float baseline; // of one unshrunk line, as a share of the height from the top
    float tracking; // in ems
    float leading;  // from one baseline to the next, in ems
} WordSpec;

WordSpec word_spec_copy(const WordSpec *spec);
void word_spec_clear(WordSpec *spec);
bool word_spec_equal(const WordSpec *a, const WordSpec *b);

// Immutable and reference counted, so any thread may hold one. Rows run from the bottom up, as GL
// wants them, with no padding.
typedef struct {
    Size size;
    uint8_t *mask; // coverage, one byte a pixel, of the whole picture

    // The same picture at `map_size`, whose pixels need not be square, two bytes a pixel:
    // coverage, then the place in reading order of the nearest letter, from 0 for the first to 255
    // for the last (128 for a lone one).
    Size map_size;
    uint8_t *map;

    Box box;       // round the ink, whatever the size; empty when there is none
    float em;      // as drawn, in picture heights
    char *problem; // a missing font or glyph, worded for the performer; or NULL
} WordImage;

void word_image_unref(WordImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordImage, word_image_unref)
