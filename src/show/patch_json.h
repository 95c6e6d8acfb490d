// Reading a patch from a file: JSON that mirrors the addresses.
#pragma once

#include "show/patch.h"

// Checks everything against the show, and changes no value in it. Looks that it names are woken.
Patch *patch_from_json(Show *show, const Json *json, GError **error);
// What can be made of a tree of settings that may no longer suit the show; or NULL. A value that
// does not fit is left out, and only that is warned of.
Patch *patch_salvage(Show *show, const cJSON *tree);
