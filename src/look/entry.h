// One entry of a word list: `boom`, or `boom | palette=jade hold=2s`.
#pragma once

#include "base/error.h"

enum { WORD_LIMIT = 256 }; // characters

typedef struct {
    char *text;
    char *palette; // or NULL
    double hold;   // 0 for the look's own
    bool hold_in_beats;
} Entry;

// What follows a bar counts as options only if it starts like one, so "A | B" stays text.
// The caller clears `entry`, even after a failure.
bool entry_parse(const char *line, Entry *entry, GError **error);
void entry_clear(Entry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, entry_clear)

bool entry_check(const char *line, GError **error);
// Whether a word, which is never read for options, is within the limit.
bool entry_check_word(const char *text, GError **error);

// The entries of a plain text file, one a line, without the blank lines. NULL if one is wrong.
GPtrArray *entries_read(const char *path, GError **error);
