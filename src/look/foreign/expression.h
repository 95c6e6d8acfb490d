// The arithmetic that gives an ISF buffer its width or height: `floor($WIDTH * $quality)`.
#pragma once

#include "base/error.h"

enum { EXPRESSION_LIMIT = 1024, EXPRESSION_DEPTH_LIMIT = 32 }; // bytes; nested brackets and signs

// Gives the value of a name, which comes without its $. False if there is no such name.
typedef bool (*NameReader)(const void *user, const char *name, double *value);

// The value may be NaN or infinite. Whether it fails does not depend on the names' values.
bool expression_evaluate(const char *text, NameReader read_name, const void *user, double *value,
                         GError **error);
