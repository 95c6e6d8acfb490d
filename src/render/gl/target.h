// A texture that can be drawn into. Zeroed, it holds nothing; with only a size, it is the window.
// It belongs to the context that first fitted it.
#pragma once

#include "look/look.h"

#include <glad/gl.h>

enum { PICTURE_SIDE_LIMIT = 8192 };

// As a target's content: a picture that is fit to stay up, but is to be drawn again.
#define CONTENT_STALE UINT64_MAX

typedef struct {
    GLuint texture, framebuffer;
    Size size;
    uint64_t content; // the version of what it holds; 0 for nothing
} Target;

// Makes it, or makes it again if its size has changed.
void target_fit(Target *target, Size size, PixelFormat format);
void target_clear(Target *target);
void target_bind(const Target *target);
// Binds it, and makes it transparent black.
void target_erase(const Target *target);
// Stretches one over the other.
void target_copy(const Target *from, Target *to);
// Binds it with no area, so that a draw has the driver get ready and shades nothing.
void target_bind_dry(const Target *target);

// Filtered and clamped at the edges, like every texture here. `pixels`, if any, are bytes.
GLuint texture_new(Size size, PixelFormat format, const uint8_t *pixels);
// Replaces all the pixels of a texture of that size and format.
void texture_fill(GLuint texture, Size size, PixelFormat format, const uint8_t *pixels);

// The grid that glows are worked out on. It has the picture's shape but always about the same
// area, so a look is the same at any size. Its sides halve evenly four times.
Size canvas_size(Size picture);
// Before any expression for its sides; see step_size.
Size pass_size(const Pass *pass, Size picture);
