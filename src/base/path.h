// Questions about paths, answered from their text alone.
#pragma once

#include <stdbool.h>

// In any case.
bool path_has_suffix(const char *path, const char *suffix);

// At any depth. Either may be relative.
bool path_is_inside(const char *path, const char *folder);
