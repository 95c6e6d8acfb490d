#include "render/output.h"

#include "look/entry.h"

#include <glsl/output.frag.h>
#include <glsl/overlay.frag.h>
#include <math.h>

// A notice's letters, in picture heights, and the fewest pixels at which they can be read.
static const float NOTICE_SIZE = 0.035F;
static const float NOTICE_PIXELS = 15;

static void draw_blended(bool blends)
{
    if (blends) {
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glEnable(GL_BLEND);
    }
    draw_quads(1);
    glDisable(GL_BLEND);
}

void output_lay_picture(const Output *output, const Target *picture, bool is_scaled, float level,
                        float opacity)
{
    GLuint id = output->picture->id;
    glUseProgram(id);
    glUniform1f(glGetUniformLocation(id, "level"), level);
    glUniform1f(glGetUniformLocation(id, "opacity"), opacity);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_scaled ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_scaled ? GL_LINEAR : GL_NEAREST);
    draw_blended(opacity < 1);
}

void output_lay_notice(const Output *output, const Mask *notice)
{
    GLuint id = output->overlay->id;
    glUseProgram(id);
    float margin = 0.6F * notice->em;
    glUniform2f(glGetUniformLocation(id, "band"), notice->box.bottom - margin,
                notice->box.top + margin);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, notice->mask);
    draw_blended(true);
}

void output_rehearse(const Output *output, Size size)
{
    Target picture = {0};
    Target screen = {0};
    target_fit(&picture, size, FORMAT_PICTURE);
    target_fit(&screen, (Size){4, 4}, FORMAT_PICTURE);
    target_bind_dry(&screen);
    for (int state = 0; state < 4; state++)
        output_lay_picture(output, &picture, state & 1, 0, state & 2 ? 0.5F : 1);
    target_clear(&screen);
    target_clear(&picture);
}

void output_init(Output *output)
{
    output->picture = program_new_builtin(glsl_output_frag);
    output->overlay = program_new_builtin(glsl_overlay_frag);
}

void output_clear(Output *output)
{
    program_unref(output->picture);
    program_unref(output->overlay);
}

WordSpec output_notice_spec(const char *text, Size picture)
{
    // The end of a long path says more than its start.
    long excess = g_utf8_strlen(text, -1) - WORD_LIMIT;
    return (WordSpec){
        .text = g_ref_string_new(g_utf8_offset_to_pointer(text, MAX(excess, 0))),
        .font = g_ref_string_new("Inter Medium"),
        .size = fmaxf(NOTICE_SIZE, NOTICE_PIXELS / (float)picture.height),
        .fit = 0.96F,
        .center = 0.5F,
        .baseline = 0.5F,
        .leading = 1.3F,
    };
}
