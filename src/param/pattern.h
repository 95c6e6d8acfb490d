// OSC address patterns: ? * [] and {} as OSC 1.0 has them, and OSC 1.1's // for any number of
// parts. liblo's matcher is not used, as it fails {a,b}*, a{,b} and [a-], and takes exponential
// time.
#pragma once

#include <stdbool.h>

// It never backtracks. A bracket that is not closed matches nothing,
// and nothing matches an address of more than PATTERN_ADDRESS_LIMIT bytes.
bool pattern_matches(const char *pattern, const char *address);

enum { PATTERN_ADDRESS_LIMIT = 512 };
