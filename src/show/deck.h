// A shuffled order that deals every entry once a round and none twice running, and that can be
// walked both ways.
#pragma once

#include <glib.h>

// A zeroed deck is ready to use.
typedef struct {
    GArray *order; // of this round
    int round, place;
    int turn; // added to every entry, so that the first round starts with the one that is showing
    unsigned seed;
} Deck;

// The entry after `current`, or the one before it when `step` is -1. `current` may be -1, for none.
int deck_deal(Deck *deck, unsigned count, int current, int step, unsigned seed);
void deck_clear(Deck *deck);
