#include "render/gl/program.h"

#include <glsl/quad.vert.h>

enum { LOG_LIMIT = 4096 };

static bool attach(GLuint program, GLenum stage, const char *text, GError **error)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[LOG_LIMIT] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_format(error, "%s", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, GError **error)
{
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[LOG_LIMIT] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || error_set(error, "%s", log);
}

Program *program_new(const char *vertex, const char *fragment, GError **error)
{
    GLuint id = glCreateProgram();
    if (!attach(id, GL_FRAGMENT_SHADER, fragment, error) ||
        !attach(id, GL_VERTEX_SHADER, vertex, error) || !link_program(id, error)) {
        glDeleteProgram(id);
        return NULL;
    }
    Program *program = g_new0(Program, 1);
    g_atomic_ref_count_init(&program->references);
    program->id = id;
    return program;
}

Program *program_new_builtin(const char *fragment)
{
    g_autoptr(GError) error = NULL;
    Program *program = program_new(glsl_quad_vert, fragment, &error);
    g_assert_no_error(error);
    return program;
}

Program *program_ref(Program *program)
{
    g_atomic_ref_count_inc(&program->references);
    return program;
}

void program_unref(Program *program)
{
    if (g_atomic_ref_count_dec(&program->references)) {
        glUseProgram(0); // a program in use would outlive its deletion
        glDeleteProgram(program->id);
        g_free(program);
    }
}

bool program_is_abandoned(Program *program)
{
    return g_atomic_ref_count_compare(&program->references, 1);
}

GLuint vertex_array_new(void)
{
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return array;
}

void draw_quads(int count)
{
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

// The code depends on whether each side is a power of two.
static int stand_in_side(int side)
{
    return (side & (side - 1)) == 0 ? 4 : 6;
}

void program_rehearse(const Program *program, PixelFormat target, const TextureKind *inputs,
                      int input_count)
{
    Target stand_in = {0};
    target_fit(&stand_in, (Size){4, 4}, target);
    GLuint textures[PROGRAM_TEXTURE_LIMIT];
    for (int i = 0; i < input_count; i++) {
        Size size = {stand_in_side(inputs[i].size.width), stand_in_side(inputs[i].size.height)};
        glActiveTexture(GL_TEXTURE0 + i);
        textures[i] = texture_new(size, inputs[i].format, NULL);
    }
    glUseProgram(program->id);
    target_bind_dry(&stand_in);
    draw_quads(1);
    glDeleteTextures(input_count, textures);
    target_clear(&stand_in);
}
