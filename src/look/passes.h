// The "passes" of a look: reads each shader, makes parameters of its uniforms, and settles where
// every uniform gets its value.
#pragma once

#include "look/look.h"

bool passes_read(Look *look, LookFiles *files, Json *json, const cJSON *list, GError **error);
// For a look that is one file.
bool passes_read_shader(Look *look, LookFiles *files, const char *path, GError **error);
