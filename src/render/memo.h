// Tells whether a draw would come out as it did before, by remembering all that went into it.
#pragma once

#include <glib.h>
#include <stdint.h>

// A zeroed memo is ready to use.
typedef struct {
    GByteArray *last, *next;
    uint64_t version;
} Memo;

void memo_note(Memo *memo, const void *bytes, size_t size);
// Ends a round of notes. If they differ from the round before, takes a new version from `counter`.
uint64_t memo_version(Memo *memo, uint64_t *counter);
void memo_clear(Memo *memo);
