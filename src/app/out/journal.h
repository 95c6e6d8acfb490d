// A file that grows by whole lines, and reaches the disk within a second or so. Lines that a full
// disk has no room for wait until it has. One thread at a time.
#pragma once

#include "base/error.h"

typedef struct Journal Journal;

// As a new take.
Journal *journal_open(const char *path, GError **error);
void journal_close(Journal *journal);
const char *journal_path(const Journal *journal);

void journal_add(Journal *journal, const char *line);
// Writes what has been added. Call it often, even with nothing new.
bool journal_flush(Journal *journal, GError **error);
