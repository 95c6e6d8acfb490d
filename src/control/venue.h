// What belongs to this machine and this room, not to a patch: admitted devices and bindings.
// It is venue.json in the user's configuration folder, with a section for each module.
#pragma once

#include "base/json.h"
#include "base/report.h"

typedef struct Venue Venue;

// A damaged file is reported and set aside as venue.json.damaged at the first write, never lost.
Venue *venue_open(Report *report);
void venue_free(Venue *venue);

// The section, or NULL. It is lent until the next store or flush.
const cJSON *venue_section(const Venue *venue, const char *name);
// Takes `section`. It touches no file, so an action may call it.
void venue_store(Venue *venue, const char *name, cJSON *section);
// Writes the file if something was stored.
void venue_flush(Venue *venue);
