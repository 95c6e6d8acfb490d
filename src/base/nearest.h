// "Did you mean": finds the known name that is closest to a mistyped one.
#pragma once

#include "base/error.h"

// Start with `{.wanted = typed}` and offer each known name. Nothing is copied.
typedef struct {
    const char *wanted;
    const char *best; // NULL until something is offered
    int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *name);

// Sets an error that `wanted` is not among `names`, with a close one or else the list. Returns
// false.
bool nearest_fail(const char *wanted, const GPtrArray *names, GError **error);
