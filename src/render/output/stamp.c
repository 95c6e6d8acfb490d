#include "render/output/stamp.h"

#include <glsl/blank.frag.h>
#include <glsl/stamp.frag.h>
#include <glsl/stamp.vert.h>

const Quad QUAD_WHOLE = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
const Quad QUAD_UPSIDE_DOWN = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};

void stamp_init(Stamp *stamp)
{
    g_autoptr(GError) error = NULL;
    stamp->program = program_new(glsl_stamp_vert, glsl_stamp_frag, &error);
    g_assert_no_error(error);
    stamp->flat = program_new_builtin(glsl_blank_frag);
    glGenSamplers(SAMPLINGS, stamp->samplers);
    for (int i = 0; i < SAMPLINGS; i++) {
        GLint filter = i == SAMPLE_EXACT ? GL_NEAREST : GL_LINEAR;
        GLint wrap = i == SAMPLE_WARPED ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE;
        glSamplerParameteri(stamp->samplers[i], GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(stamp->samplers[i], GL_TEXTURE_MAG_FILTER, filter);
        glSamplerParameteri(stamp->samplers[i], GL_TEXTURE_WRAP_S, wrap);
        glSamplerParameteri(stamp->samplers[i], GL_TEXTURE_WRAP_T, wrap);
    }
}

void stamp_clear(Stamp *stamp)
{
    program_unref(stamp->program);
    program_unref(stamp->flat);
    glDeleteSamplers(SAMPLINGS, stamp->samplers);
}

// Twice the area of the triangle that the other three corners make, with a sign for its winding.
static float area_without(const Quad *quad, int corner)
{
    const float *a = quad->corners[(corner + 1) % CORNERS];
    const float *b = quad->corners[(corner + 2) % CORNERS];
    const float *c = quad->corners[(corner + 3) % CORNERS];
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

// With each corner's depth in proportion to that area, the four lie in one plane. A quad that is
// folded or dented is no view of a rectangle, and is drawn flat.
static void set_corners(GLuint program, const Quad *quad)
{
    float whole = area_without(quad, 0) + area_without(quad, 2);
    bool is_convex = true;
    for (int i = 0; i < CORNERS; i++)
        is_convex &= area_without(quad, i) * whole > 0;
    float corners[CORNERS][3];
    for (int i = 0; i < CORNERS; i++) {
        float depth = is_convex ? 2 * area_without(quad, i) / whole : 1;
        corners[i][0] = quad->corners[i][0] * depth;
        corners[i][1] = quad->corners[i][1] * depth;
        corners[i][2] = depth;
    }
    glUniform3fv(glGetUniformLocation(program, "corners"), CORNERS, corners[0]);
}

static void draw_blended(GLenum source, GLenum destination, float share)
{
    glBlendColor(0, 0, 0, share);
    glBlendFunc(source, destination);
    if (share < 1)
        glEnable(GL_BLEND);
    draw_quads(1);
    glDisable(GL_BLEND);
}

void stamp_draw(const Stamp *stamp, const Target *picture, const Quad *quad, Sampling sampling,
                float opacity)
{
    GLuint id = stamp->program->id;
    glUseProgram(id);
    set_corners(id, quad);
    float margin = sampling == SAMPLE_WARPED ? 0.5F : 0;
    glUniform2f(glGetUniformLocation(id, "margin"), margin / (float)picture->size.width,
                margin / (float)picture->size.height);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glBindSampler(0, stamp->samplers[sampling]);
    draw_blended(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, opacity);
    glBindSampler(0, 0);
}

void stamp_dim(const Stamp *stamp, float level)
{
    if (level == 1)
        return;
    glUseProgram(stamp->flat->id);
    draw_blended(GL_ZERO, GL_CONSTANT_ALPHA, level);
}

void stamp_rehearse(const Stamp *stamp, Size picture)
{
    Target from = {0};
    Target to = {0};
    target_fit(&from, picture, FORMAT_PICTURE);
    target_fit(&to, (Size){4, 4}, FORMAT_PICTURE);
    target_bind_dry(&to);
    for (int i = 0; i < SAMPLINGS; i++)
        stamp_draw(stamp, &from, &QUAD_WHOLE, i, 1);
    stamp_draw(stamp, &from, &QUAD_WHOLE, SAMPLE_EXACT, 0.5F);
    stamp_dim(stamp, 0.5F);
    target_clear(&to);
    target_clear(&from);
}
