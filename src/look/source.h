// A shader file with its includes, and where each of its lines came from.
#pragma once

#include "look/files.h"
#include "look/uniform.h"

// What is done to a pass's colour after the author's main(). See finish.glsl.
typedef enum {
    FINISH_FINITE = 1 << 0,
    FINISH_HALF = 1 << 1,
    FINISH_PREMULTIPLY = 1 << 2,
    FINISH_KEY = 1 << 3,
    FINISH_WALL = 1 << 4,
} Finish;

typedef enum { DIALECT_OWN, DIALECT_ISF, DIALECT_SHADERTOY } Dialect;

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
    Finish finish;

    // In another dialect, `fragment` and `vertex` are whole files as written, and there are no
    // `places`.
    Dialect dialect;
    char *vertex_path;       // NULL if the author gave no vertex shader
    char *declarations;      // of what the engine supplies to this pass
    const char *pictures[2]; // samplers that need their alpha made straight; the look owns them
} Source;

// With no lines yet.
Source *source_new(const char *path);
Source *source_read(LookFiles *files, const char *path, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
