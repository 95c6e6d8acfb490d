// Strays: settings that no parameter answers to at present. They are a patch's unknown keys, and
// the values of uniforms that a reload took away. A save keeps them, and each takes effect as soon
// as a look declares its address.
#pragma once

#include "show/patch.h"

// Call after the looks or the settings have changed. Applies those of the strays in `had` that now
// have a parameter. Returns the rest, with the values of `had` that have lost theirs, as a tree
// like a patch's.
cJSON *strays_sort_out(Show *show, const Patch *had);
