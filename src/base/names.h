// Lists of strings: a GPtrArray that owns them, shared by reference and then never changed.
#pragma once

#include <glib.h>
#include <stdbool.h>

GPtrArray *names_new(void);
// The place of `name`, ignoring ASCII case, or -1.
int names_find(const GPtrArray *names, const char *name);
bool names_equal(const GPtrArray *a, const GPtrArray *b);
// Fails, with the nearest match, if one of `names` is not `known`.
bool names_check(const GPtrArray *names, const GPtrArray *known, GError **error);
// Adds copies of those of `more` that are not there yet.
void names_merge(GPtrArray *names, const GPtrArray *more);

// `index` brought into 0..count-1, from either side.
static inline int wrap_index(int index, unsigned count)
{
    return (index % (int)count + (int)count) % (int)count;
}
