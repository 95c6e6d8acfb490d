#include "show/deck.h"

#include "base/names.h"

static void swap(int *a, int *b)
{
    int held = *a;
    *a = *b;
    *b = held;
}

static void permute(int *order, int count, unsigned seed, int round)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, (guint32)round}, 2);
    for (int i = 0; i < count; i++) {
        order[i] = i;
        swap(&order[i], &order[g_rand_int_range(random, 0, i + 1)]);
    }
}

// A round's order depends only on its number and the seed.
static void shuffle(Deck *deck)
{
    int *order = &g_array_index(deck->order, int, 0);
    int count = (int)deck->order->len;
    permute(order, count, deck->seed, deck->round - 1);
    int dealt_last = order[count - 1];
    permute(order, count, deck->seed, deck->round);
    if (order[0] == dealt_last)
        swap(&order[0], &order[1]);
}

static int dealt(const Deck *deck)
{
    return wrap_index(g_array_index(deck->order, int, deck->place) + deck->turn, deck->order->len);
}

static void start_from(Deck *deck, unsigned count, int current, unsigned seed)
{
    int round = deck->order && deck->seed == seed ? deck->round + 1 : 0;
    deck_clear(deck);
    *deck = (Deck){.order = g_array_new(false, true, sizeof(int)), .round = round, .seed = seed};
    g_array_set_size(deck->order, count);
    shuffle(deck);
    deck->turn = current < 0 ? 0 : current - dealt(deck);
}

int deck_deal(Deck *deck, unsigned count, int current, int step, unsigned seed)
{
    if (count < 3) // there is only one order
        return wrap_index(current + step, count);
    if (!deck->order || deck->seed != seed || dealt(deck) != current)
        start_from(deck, count, current, seed);
    if (current < 0)
        return dealt(deck);
    int place = deck->place + step;
    deck->place = wrap_index(place, count);
    if (deck->place != place) {
        deck->round += step;
        shuffle(deck);
    }
    return dealt(deck);
}

void deck_clear(Deck *deck)
{
    g_clear_pointer(&deck->order, g_array_unref);
    *deck = (Deck){0};
}
