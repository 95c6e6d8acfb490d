// Texts that cannot be guessed.
#pragma once

#include "base/error.h"

// 128 bits from the system's generator, in hexadecimal. The caller frees it.
char *secret_new(void);
// What may be stored of a secret. The caller frees it.
char *secret_digest(const char *secret);
// In a time that tells nothing of how near `guess` is.
bool secret_matches(const char *guess, const char *digest);
