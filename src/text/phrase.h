// A word's text, tidied for setting, with what Unicode says about each of its characters.
#pragma once

#include "text/word.h"

#include <pango/pango.h>

// Positions in a phrase count characters, not bytes.
typedef struct {
    int start, end;
} Range;

typedef struct {
    char *text; // composed, cased and trimmed, with no controls but "\n"
    gunichar *chars;
    PangoLogAttr *attrs;
    int length;
} Phrase;

Phrase phrase_new(const char *text, LetterCase letter_case);
void phrase_clear(Phrase *phrase);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrase, phrase_clear)

// Where the whole letter (the grapheme cluster) that holds this character starts.
int phrase_letter_start(const Phrase *phrase, int position);

// Whether a line may start at this character.
bool phrase_can_wrap(const Phrase *phrase, int position);

// Of the paragraph that holds this character.
PangoDirection phrase_direction(const Phrase *phrase, int position);
