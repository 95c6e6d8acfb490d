// What one player has changed in the venue, to be made again in whatever the file now holds.
#pragma once

#include "base/json.h"

// Each is an object with a member for each section.
typedef struct {
    cJSON *before, *after;
    cJSON *keys; // of the lists whose entries are known by one member: its name
} VenueEdit;

// Objects are merged member by member, and lists entry by entry.
void venue_edit_apply(const VenueEdit *edit, cJSON *tree);
// Takes `node`, which replaces any member of that name.
void venue_edit_put(cJSON *object, const char *name, cJSON *node);
