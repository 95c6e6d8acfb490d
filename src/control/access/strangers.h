// The addresses that have knocked and were not let in, and how often each has guessed wrong.
#pragma once

#include "base/names.h"

enum {
    STRANGERS_LISTED = 16,
    STRANGERS_REMEMBERED = 256, // further ones are not announced, so a flood fills no terminal
    GUESS_LIMIT = 10,
};

// Apart, so that a page which keeps offering a revoked token can still be paired again.
typedef enum { GUESS_SECRET, GUESS_TOKEN, GUESS_KINDS } Guess;

typedef struct {
    GPtrArray *listed; // oldest first
    GHashTable *announced;
    GHashTable *misses[GUESS_KINDS]; // address to count
    bool is_changed;                 // for the owner to clear
} Strangers;

void strangers_init(Strangers *strangers);
void strangers_clear(Strangers *strangers);

// Lists the address. Returns true the one time that the operator should be told.
bool strangers_note(Strangers *strangers, const char *host);
void strangers_forget(Strangers *strangers, const char *host);
// The entries of /status/strangers.
GPtrArray *strangers_describe(const Strangers *strangers);

// Counted by address, so that nobody can lock the performer out.
bool strangers_may_guess(const Strangers *strangers, Guess kind, const char *host);
void strangers_count_miss(Strangers *strangers, Guess kind, const char *host);
void strangers_forgive(Strangers *strangers);
