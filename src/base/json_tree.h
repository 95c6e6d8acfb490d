// Editing a tree of JSON objects. Keys match in any case.
#pragma once

#include "base/json.h"

// Puts `node` under `key`, in the object at `branch`: "" for the root, or such as "/blur/face".
// Takes `node`, and drops it if something is there already.
void json_tree_put(cJSON *root, const char *branch, const char *key, cJSON *node);

// Copies into `tree` all of `more` that it lacks, at every depth.
void json_tree_fill(cJSON *tree, const cJSON *more);

// Removes from `tree` each key that `other` has too, and the objects that this leaves empty.
void json_tree_subtract(cJSON *tree, const cJSON *other);
