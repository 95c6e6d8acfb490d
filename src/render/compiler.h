// Turns looks into pipelines, compiling only the shaders that it has not seen. All calls are for
// one thread, with a GL context current.
#pragma once

#include "render/pipeline.h"

typedef struct Compiler Compiler;

// Where pipelines will be drawn, for rehearsing them. With no size, they are not rehearsed.
typedef struct {
    Size picture;
} Rehearsal;

Compiler *compiler_new(void);
void compiler_free(Compiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compiler, compiler_free)

// When this returns, another context can draw the pipeline.
Pipeline *compiler_build(Compiler *compiler, Look *look, Rehearsal rehearsal, GError **error);
