// The "passes" of a look in our own format: reads each shader, and has them wired together.
#pragma once

#include "look/look.h"

bool passes_read(Look *look, LookFiles *files, Json *json, const cJSON *list, GError **error);
// For a look that is one file.
bool passes_read_shader(Look *look, LookFiles *files, const char *path, GError **error);
