// Chooses where a phrase breaks into lines.
#pragma once

#include "text/phrase.h"

// The space that a block of lines may fill.
typedef struct {
    float width, height, em; // at most, in picture heights
    float leading;           // in ems
} Room;

// Returns the Ranges between the phrase's newlines.
GArray *wrap_at_newlines(const Phrase *phrase);

// Returns a Range for each line: balanced, and no more of them than make the letters clearly
// larger. `advances` has the width of each character, in ems.
GArray *wrap_to_fit(const Phrase *phrase, const float *advances, Room room);
