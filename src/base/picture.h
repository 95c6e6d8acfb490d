// Pictures as files: PNG out, and PNG or JPEG in.
#pragma once

#include "base/error.h"
#include "base/size.h"

#include <stdint.h>

enum { IMAGE_SIDE_LIMIT = 4096 };

// RGBA with straight alpha, bottom row first as GL has it; or NULL. The caller frees it.
uint8_t *picture_decode(GBytes *file, Size *size, GError **error);

// `rgba` is top row first. The file appears whole or not at all.
bool picture_save(const char *path, const uint8_t *rgba, Size size, GError **error);
