// A patch as a file: JSON that mirrors the addresses.
#pragma once

#include "show/patch.h"

// Checks everything against the show, and changes nothing in it. Unknown keys are reported.
Patch *patch_from_json(const Show *show, const Json *json, GError **error);
char *patch_to_text(const Patch *patch);
