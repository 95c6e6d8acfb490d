// Shaders that were written for WebGL or for GLSL 1.20, as GLSL 3.30 that does the same.
#pragma once

#include "look/glsl.h"

// Appends the engine's declarations, and then, numbered from `first_line`, the author's lines.
void dialect_append(GString *glsl, const Source *source, ShaderStage stage, int first_line);

// What a name of the author's is called there: some have become keywords. The caller frees it.
char *dialect_rename(const char *name);
