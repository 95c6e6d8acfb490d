// Writing a picture as a PNG file.
#pragma once

#include "base/error.h"
#include "base/size.h"

#include <stdint.h>

// `rgba` is top row first. The file appears whole or not at all.
bool picture_save(const char *path, const uint8_t *rgba, Size size, GError **error);
