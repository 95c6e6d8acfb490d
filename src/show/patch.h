// A patch: the settings that differ from their defaults, apart from any show.
#pragma once

#include "show/show.h"

enum { PATCH_VERSION = 1, PATCH_KEY_LIMIT = 10000, PATCH_FILE_LIMIT = 8 * 1024 * 1024 };

typedef struct {
    Registry *values;    // copies of the show's Params, each holding the patch's value
    cJSON *unknown;      // what was not understood, as a tree like the file's, for a save to keep
    GPtrArray *warnings; // from reading it
} Patch;

Patch *patch_new(void);
void patch_free(Patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patch, patch_free)

// Tells the performer of its warnings.
void patch_report(const Patch *patch, Report *report);

// The show as it is set. `strays`, which may be NULL, gives the unknown keys.
Patch *patch_capture(const Show *show, const cJSON *strays);

// Makes the show what the patch says, morphing numbers and colours over `fade` seconds. Given the
// patch as it was `before` an edit, changes only what differs. The caller settles the show.
void patch_apply(Show *show, const Patch *patch, const Patch *before, Moment at, double fade);

// "night" for patches/night.json.
char *patch_name_of(const char *path);

// What the patch adds to a look's palettes.
Additions patch_additions(const Patch *patch, const Look *look);

// Adds one of a patch's values to a tree.
void patch_put_setting(cJSON *tree, const Param *setting);
// As its file.
char *patch_to_text(const Patch *patch);
