// Files that take their names only when all of them are whole. Until then they lie in a hidden
// folder beside their places, so a failure leaves nothing behind and replaces nothing.
#pragma once

#include "base/error.h"

typedef struct Draft Draft;

// For files in `folder` or below it. The folder is made if need be.
Draft *draft_new(const char *folder, GError **error);
// Removes whatever has not been published.
void draft_free(Draft *draft);

// Where to write the file that is to be `path`, or NULL. The caller frees it.
char *draft_add(Draft *draft, const char *path, GError **error);
bool draft_publish(Draft *draft, GError **error);
