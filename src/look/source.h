// A shader file with its includes, as the GLSL that GL compiles and the way back to its lines.
#pragma once

#include "look/files.h"
#include "look/uniform.h"

// A line `once vec3 tint = ...;` is worked out once a draw, in the vertex stage, instead of once a
// pixel. One called `region`, a box, confines the pass. If the code also tests OUTSIDE_REGION, it
// is compiled a second time for the rest of the target.
typedef struct {
    char *path;
    GString *fragment, *vertex; // the author's lines alone, numbered alike
    GString *set_once;          // statements that pass the `once` values on
    GPtrArray *places;          // "file:line" of each line
    GPtrArray *uniforms;        // of Uniform, the engine's left out
    bool has_region, draws_outside;
    bool leaves_gaps; // so its target must be cleared first
} Source;

typedef enum { STAGE_VERTEX, STAGE_FRAGMENT } ShaderStage;

Source *source_read(LookFiles *files, const char *path, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

char *source_to_glsl(const Source *source, ShaderStage stage, bool outside);

// A driver's log for that GLSL as "file:line: message".
char *source_explain(const Source *source, const char *log);
