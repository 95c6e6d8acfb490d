// venue.json on disk, which several players may share.
#pragma once

#include "control/venue_edit.h"

typedef struct {
    char *path;
    cJSON *tree; // as it was last read whole, or written
} VenueFile;

// The tree is empty if there is no file, or after a failure. Clear `file` either way.
bool venue_file_open(VenueFile *file, GError **error);
void venue_file_clear(VenueFile *file);

// Reads, edits and replaces the file, under a lock. A damaged file is first set aside under a name
// of its own. One from a newer Halation is left alone, and that is a failure.
bool venue_file_edit(VenueFile *file, const VenueEdit *edit, GError **error);
