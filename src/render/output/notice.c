#include "render/output/notice.h"

#include "look/entry.h"

#include <glsl/overlay.frag.h>
#include <math.h>

// The letters, in picture heights, and the fewest pixels at which they can be read.
static const float LETTER_SIZE = 0.035F;
static const float LETTER_PIXELS = 15;

void notice_init(Notice *notice, Report *report)
{
    *notice = (Notice){.program = program_new_builtin(glsl_overlay_frag), .report = report};
}

void notice_clear(Notice *notice)
{
    program_unref(notice->program);
    g_clear_pointer(&notice->masks, masks_free);
}

const Mask *notice_prepare(Notice *notice, const char *text, Size size, bool patient)
{
    if (!text)
        return NULL;
    if (!notice->masks)
        notice->masks = masks_new((const char *[]){NULL}, notice->report);
    // The end of a long path says more than its start.
    long excess = g_utf8_strlen(text, -1) - WORD_LIMIT;
    WordSpec spec = {
        .text = g_ref_string_new(g_utf8_offset_to_pointer(text, MAX(excess, 0))),
        .font = g_ref_string_new("Inter Medium"),
        .size = fmaxf(LETTER_SIZE, LETTER_PIXELS / (float)size.height),
        .fit = 0.96F,
        .center = 0.5F,
        .baseline = 0.5F,
        .leading = 1.3F,
    };
    masks_prepare(notice->masks, (const WordSpec *[]){&spec}, 1, size, patient);
    const Mask *mask = masks_find(notice->masks, &spec, size);
    word_spec_clear(&spec);
    return mask;
}

void notice_draw(const Notice *notice, const Mask *mask)
{
    GLuint id = notice->program->id;
    glUseProgram(id);
    float margin = 0.6F * mask->em;
    glUniform2f(glGetUniformLocation(id, "band"), mask->box.bottom - margin,
                mask->box.top + margin);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mask->mask);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_BLEND);
    draw_quads(1);
    glDisable(GL_BLEND);
}
