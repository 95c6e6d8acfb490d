// A shuffled order that deals every entry once a round, and none twice running.
#pragma once

#include <glib.h>

// A zeroed deck is ready to use.
typedef struct {
    GArray *order;
    int place;
    unsigned round;
} Deck;

// The entry after `current`, or the one before it when `step` is negative.
int deck_deal(Deck *deck, unsigned count, int current, int step, unsigned seed);
void deck_clear(Deck *deck);
