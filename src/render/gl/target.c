#include "render/gl/target.h"

#include <math.h>

static const double CANVAS_AREA = 640 * 368;
enum { CANVAS_STEP = 16, CANVAS_SIDE_LIMIT = 2048 };

// A picture is laid out as a window is, so that a driver needs one build of a shader for both.
static const struct {
    GLint internal;
    GLenum channels;
} FORMATS[] = {
    [FORMAT_PICTURE] = {GL_RGBA, GL_BGRA},    [FORMAT_R8] = {GL_R8, GL_RED},
    [FORMAT_RG8] = {GL_RG8, GL_RG},           [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA},
    [FORMAT_R16] = {GL_R16, GL_RED},          [FORMAT_RG16] = {GL_RG16, GL_RG},
    [FORMAT_RGBA16] = {GL_RGBA16, GL_RGBA},   [FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA},
    [FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA},
};

GLuint texture_new(Size size, PixelFormat format, const uint8_t *pixels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, FORMATS[format].internal, size.width, size.height, 0,
                 FORMATS[format].channels, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

void texture_fill(GLuint texture, Size size, PixelFormat format, const uint8_t *pixels)
{
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, FORMATS[format].channels,
                    GL_UNSIGNED_BYTE, pixels);
}

void target_fit(Target *target, Size size, PixelFormat format)
{
    if (size_equal(target->size, size))
        return;
    target_clear(target);
    target->size = size;
    target->texture = texture_new(size, format, NULL);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

void target_clear(Target *target)
{
    if (target->texture) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->texture);
    }
    *target = (Target){0};
}

void target_bind(const Target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->size.width, target->size.height);
}

void target_erase(const Target *target)
{
    target_bind(target);
    glClear(GL_COLOR_BUFFER_BIT);
}

void target_bind_dry(const Target *target)
{
    target_bind(&(Target){.framebuffer = target->framebuffer});
}

void target_copy(const Target *from, Target *to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->size.width, from->size.height, 0, 0, to->size.width,
                      to->size.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    to->content = from->content;
}

static int canvas_side(double length)
{
    return (int)fmin(fmax(round(length / CANVAS_STEP), 1) * CANVAS_STEP, CANVAS_SIDE_LIMIT);
}

Size canvas_size(Size picture)
{
    double height = sqrt(CANVAS_AREA * picture.height / picture.width);
    return (Size){canvas_side(CANVAS_AREA / height), canvas_side(height)};
}

Size pass_size(const Pass *pass, Size picture)
{
    if (pass->scale == 0)
        return picture;
    Size canvas = canvas_size(picture);
    return (Size){(int)ceilf((float)canvas.width * pass->scale),
                  (int)ceilf((float)canvas.height * pass->scale)};
}
