// OSC address patterns: ? * [] and {} as in OSC 1.0, and OSC 1.1's // for any number of parts.
// liblo's matcher is not used, as it fails {a,b}*, a{,b} and [a-], and takes exponential time.
#pragma once

#include <stdbool.h>

enum { PATTERN_ADDRESS_LIMIT = 512 }; // bytes; nothing matches a longer address

// A bracket that is not closed matches nothing.
bool pattern_matches(const char *pattern, const char *address);
