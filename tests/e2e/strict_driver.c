// Preloaded, this makes Mesa's software renderer pass for a graphics card that keeps to the letter
// of OpenGL. New textures hold rubbish. The program is aborted at a GL error, at a read of the
// window, and at a draw that samples its own target. Each shader is saved in the folder "glsl".
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's
#define GL_GLEXT_PROTOTYPES

#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *(*real_loader)(const char *);
#define REAL(name) ((__typeof__(&(name)))real_loader(#name))

static void fail(const char *cause)
{
    fprintf(stderr, "the strict driver: %s\n", cause);
    abort();
}

static GLint integer(GLenum name)
{
    GLint value = 0;
    REAL(glGetIntegerv)(name, &value);
    return value;
}

static void check_errors(void)
{
    if (REAL(glGetError)() != GL_NO_ERROR)
        fail("there was a GL error; MESA_DEBUG=1 names it");
}

static void check_read(void)
{
    if (integer(GL_READ_FRAMEBUFFER_BINDING) == 0)
        fail("the window is read, which may be covered");
}

static void check_samplers(void)
{
    GLint program = integer(GL_CURRENT_PROGRAM);
    GLint active = integer(GL_ACTIVE_TEXTURE);
    GLint target = 0;
    GLint count = 0;
    if (integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0)
        fail("the window is drawn in, which may have no alpha");
    REAL(glGetFramebufferAttachmentParameteriv)
    (GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &target);
    REAL(glGetProgramiv)(program, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count; i++) {
        char name[256];
        GLenum type = 0;
        GLint unit = 0;
        REAL(glGetActiveUniform)(program, i, sizeof name, NULL, &(GLint){0}, &type, name);
        if (type != GL_SAMPLER_2D)
            continue;
        REAL(glGetUniformiv)(program, REAL(glGetUniformLocation)(program, name), &unit);
        REAL(glActiveTexture)(GL_TEXTURE0 + unit);
        GLint texture = integer(GL_TEXTURE_BINDING_2D);
        if (texture == 0 || texture == target)
            fail("a draw samples no texture, or its own target");
    }
    REAL(glActiveTexture)(active);
}

static const GLubyte *get_string(GLenum name)
{
    return name == GL_RENDERER ? (const GLubyte *)"A strict card" : REAL(glGetString)(name);
}

static void tex_image(GLenum kind, GLint level, GLint internal, GLsizei width, GLsizei height,
                      GLint border, GLenum channels, GLenum type, const void *pixels)
{
    size_t size = (size_t)width * height * 4;
    void *rubbish = memset(malloc(size), 0xa5, size);
    REAL(glTexImage2D)
    (kind, level, internal, width, height, border, channels, type, pixels ? pixels : rubbish);
    free(rubbish);
}

static void shader_source(GLuint shader, GLsizei count, const char *const *texts,
                          const GLint *lengths)
{
    GLint stage = 0;
    REAL(glGetShaderiv)(shader, GL_SHADER_TYPE, &stage);
    char path[32];
    snprintf(path, sizeof path, "glsl/XXXXXX.%s", stage == GL_VERTEX_SHADER ? "vert" : "frag");
    FILE *file = fdopen(mkstemps(path, strlen(".vert")), "w");
    if (!file || fputs(texts[0], file) < 0 || fclose(file) != 0)
        fail("a shader cannot be saved");
    REAL(glShaderSource)(shader, count, texts, lengths);
}

static void draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    check_samplers();
    REAL(glDrawArraysInstanced)(mode, first, count, instances);
    check_errors();
}

static void blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                 GLint to_y1, GLbitfield mask, GLenum filter)
{
    check_read();
    REAL(glBlitFramebuffer)(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
    check_errors();
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum channels,
                        GLenum type, void *pixels)
{
    check_read();
    REAL(glReadPixels)(x, y, width, height, channels, type, pixels);
    check_errors();
}

static void *look_up(const char *loader, const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } OURS[] = {
        {"glGetString", get_string},       {"glTexImage2D", tex_image},
        {"glShaderSource", shader_source}, {"glDrawArraysInstanced", draw},
        {"glBlitFramebuffer", blit},       {"glReadPixels", read_pixels},
    };
    real_loader = dlsym(RTLD_NEXT, loader);
    for (size_t i = 0; i < sizeof OURS / sizeof *OURS; i++) {
        if (strcmp(name, OURS[i].name) == 0)
            return OURS[i].function;
    }
    return real_loader(name);
}

void *glfwGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}

void *eglGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}
