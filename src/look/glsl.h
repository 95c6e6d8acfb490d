// A source as the GLSL that GL compiles, and the way back from GL's errors to the author's lines.
#pragma once

#include "look/source.h"

typedef enum { STAGE_VERTEX, STAGE_FRAGMENT } ShaderStage;

char *source_to_glsl(const Source *source, ShaderStage stage, bool outside);

// A driver's log for that GLSL as "file:line: message".
char *source_explain(const Source *source, const char *log);
