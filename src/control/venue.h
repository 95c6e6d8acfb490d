// What belongs to this machine and this room, not to a patch: settings, admitted devices and
// bindings. It is venue.json in the user's configuration folder, with a section for each module.
// Only what this run changes in a section is written, so players that share the file lose nothing.
#pragma once

#include "base/json.h"
#include "base/report.h"

typedef struct Venue Venue;

Venue *venue_open(Report *report);
// Writes what is still unsaved.
void venue_close(Venue *venue);

const char *venue_path(const Venue *venue);
// The section as it was at the start, or NULL.
const cJSON *venue_section(const Venue *venue, const char *name);
// Takes what a module has made of its section, to measure changes from. What it left out then stays
// in the file. In a list, entries with the same value at `key` are one entry; `key` may be NULL.
void venue_adopt(Venue *venue, const char *name, const char *key, cJSON *section);
// Takes `section`. It touches no file, so an action may call it.
void venue_store(Venue *venue, const char *name, cJSON *section);
// Call it often. It starts a write on another thread when one is due, and retries a failed one.
void venue_poll(Venue *venue);
