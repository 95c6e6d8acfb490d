// How words are set: the /text parameters on top of each look's face.
#pragma once

#include "show/look_state.h"

enum {
    TEXT_FONT,
    TEXT_CASE,
    TEXT_SIZE,
    TEXT_X,
    TEXT_Y,
    TEXT_TRACKING,
    TEXT_LEADING,
    TEXT_PARAMS,
};

typedef struct {
    Param *params[TEXT_PARAMS];
} Lettering;

void lettering_init(Lettering *lettering, Registry *registry);

// What changes only through a transition: the text, font and case. The strings are borrowed.
WordSpec lettering_choose(const Lettering *lettering, const LookState *look, char *text);
// A copy of `word`, with the size and place that it has at `time`.
WordSpec lettering_place(const Lettering *lettering, const LookState *look,
                         const Modulation *modulation, const WordSpec *word, double time);
