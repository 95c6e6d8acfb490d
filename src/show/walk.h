// Which word and palette the performer wants: the list, the place in it, the cue and the cycle.
// How they come on screen is the stage's business.
#pragma once

#include "base/report.h"
#include "look/entry.h"
#include "show/deck.h"
#include "show/look_state.h"

enum {
    WALK_WORD,
    WALK_NEXT,
    WALK_PREV,
    WALK_INDEX,
    WALK_CUE,
    WALK_GO,
    WALK_WORDS,
    CYCLE_ON,
    CYCLE_BEATS,
    CYCLE_SHUFFLE,
    CYCLE_SEED,
    CYCLE_PALETTE,
    CYCLE_PLACE,
    WALK_PARAMS,
};

typedef struct {
    Param *params[WALK_PARAMS];
    const Registry *registry;
    Report *report;
    const LookState *look; // the one last settled for
    GPtrArray *list;       // /words, or else the look's
    int index;             // -1 when a word that was sent is not from the list
    Entry entry;           // at `index`
    bool has_warned;       // that `look` lacks the entry's palette
    Deck deck;
    int steps;       // taken since the last settle; the palette goes as far
    bool restart;    // at the next settle
    unsigned serial; // goes up with each step, so that a repeated word is still an event
} Walk;

// Where a walk stands, whether it is running or not.
typedef struct {
    int index;
    bool word_was_sent;
    Value palette;
} Footing;

void walk_init(Walk *walk, Registry *registry, Report *report);
void walk_clear(Walk *walk);

// Brings /word, and the look's palette, into line with the list and the steps taken.
void walk_settle(Walk *walk, LookState *look);
void walk_step(Walk *walk, int step);

// The caller clears the palette.
Footing walk_footing(const Walk *walk);
// For a walk that has been settled with the same list. The caller settles it again.
void walk_go_to(Walk *walk, const Footing *footing);

// Whether `param` is the place or the palette that a stopped walk has reached, and a patch without
// it would come back in another.
bool walk_needs_saved(const Walk *walk, const Param *param);

// When the cycle is to step, and the beat that it is for. `rest` is when the last word was fully
// there, and `last` is the line that it landed on. `now` is INFINITY if the cycle is not running.
Moment walk_next_step(const Walk *walk, const Modulation *modulation, double now, double rest,
                      Mark last);
