// The Image tab of a Shadertoy shader, pasted into a file, as a look.
#pragma once

#include "look/look.h"

// Whether the file has one of Shadertoy's entry points, and no main().
bool shadertoy_recognise(const char *path);
bool shadertoy_read(Look *look, LookFiles *files, GError **error);

// What to add to a driver's error if it suggests that the shader needs more than that; or "".
const char *shadertoy_hint(const char *message);
