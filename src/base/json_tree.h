// Editing a tree of JSON objects. Keys match in any case.
#pragma once

#include "base/json.h"

// Puts `node` under `key`, in the object at `branch`: "" for the root, or such as "/blur/face".
// Takes `node`, and drops it if something is there already.
void json_tree_put(cJSON *root, const char *branch, const char *key, cJSON *node);

// The same in constant time, for many keys. While `index` lives, nothing else may change the tree.
typedef GHashTable JsonIndex;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonIndex, g_hash_table_unref)
JsonIndex *json_index_new(void);
void json_index_put(JsonIndex *index, cJSON *root, const char *branch, const char *key,
                    cJSON *node);

// Copies into `tree` all of `more` that it lacks, at every depth.
void json_tree_fill(cJSON *tree, const cJSON *more);

// Removes from `tree` each key that `other` has too, and the objects that this leaves empty.
void json_tree_subtract(cJSON *tree, const cJSON *other);
