#include "show/deck.h"

#include "base/names.h"

static void swap(int *a, int *b)
{
    int held = *a;
    *a = *b;
    *b = held;
}

// With `place` 0, `current` comes first. Otherwise it moves to `place` if it would come first.
static void shuffle(Deck *deck, int current, int place, unsigned seed)
{
    int *order = (int *)deck->order->data;
    int count = (int)deck->order->len;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, deck->round++}, 2);
    for (int i = 0; i < count; i++) {
        order[i] = i;
        swap(&order[i], &order[g_rand_int_range(random, 0, i + 1)]);
    }
    for (int i = 0; i < count; i++) {
        if (order[i] == current && (place == 0 || i == 0))
            swap(&order[i], &order[place]);
    }
}

int deck_deal(Deck *deck, unsigned count, int current, int step, unsigned seed)
{
    if (!deck->order) {
        // The entry that is showing counts as the first of the first round.
        deck->order = g_array_set_size(g_array_new(false, true, sizeof(int)), count);
        shuffle(deck, current, 0, seed);
        deck->place = current < 0 ? -1 : 0;
    }
    if (deck->place + step == (int)count)
        shuffle(deck, current, (int)count - 1, seed);
    deck->place = wrap_index(deck->place + step, count);
    return g_array_index(deck->order, int, deck->place);
}

void deck_clear(Deck *deck)
{
    g_clear_pointer(&deck->order, g_array_unref);
    *deck = (Deck){0};
}
