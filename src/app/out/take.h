// The file for one take of a performance. An earlier take is never written over, whether it is last
// night's or that of the run before a crash.
#pragma once

#include "base/error.h"

// Opens `path` for writing, or else the first of x-2.ext, x-3.ext... that is free, and says which.
// Gives the descriptor or -1. The take is the caller's while that is open; it frees `*taken`.
int take_open(const char *path, char **taken, GError **error);
