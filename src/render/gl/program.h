// A linked GL program. Reference counted; the contexts share it.
#pragma once

#include "render/gl/target.h"

enum { PROGRAM_TEXTURE_LIMIT = 16 };

typedef struct {
    gatomicrefcount references;
    GLuint id;
    bool is_primed; // has been drawn in the drawing context; only that thread touches this
} Program;

// On failure, the error holds the driver's log.
Program *program_new(const char *vertex, const char *fragment, GError **error);
// One of the engine's own, which covers its target.
Program *program_new_builtin(const char *fragment);
Program *program_ref(Program *program);
void program_unref(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
bool program_is_abandoned(Program *program);

// Core GL draws nothing without a vertex array, though these shaders read none.
GLuint vertex_array_new(void);
void draw_quads(int count);

typedef struct {
    PixelFormat format;
    Size size;
} TextureKind;

// A software renderer makes its machine code at the first draw, for the formats and state of that
// draw. This makes that draw, of no pixels, on stand-ins.
void program_rehearse(const Program *program, PixelFormat target, const TextureKind *inputs,
                      int input_count);
