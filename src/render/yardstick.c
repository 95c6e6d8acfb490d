#include "render/yardstick.h"

#include "base/clock.h"

#include <glsl/copy.frag.h>

void yardstick_init(Yardstick *yardstick)
{
    const Size size = {1920, 1080};
    *yardstick = (Yardstick){.program = program_new_builtin(glsl_copy_frag)};
    target_fit(&yardstick->from, size, FORMAT_RGBA8);
    glClear(GL_COLOR_BUFFER_BIT); // so that its pages are real ones
    target_fit(&yardstick->to, size, FORMAT_RGBA8);
    yardstick_measure(yardstick);
}

void yardstick_clear(Yardstick *yardstick)
{
    program_unref(yardstick->program);
    target_clear(&yardstick->from);
    target_clear(&yardstick->to);
}

double yardstick_measure(const Yardstick *yardstick)
{
    int64_t start = g_get_monotonic_time();
    target_bind(&yardstick->to);
    glUseProgram(yardstick->program->id);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, yardstick->from.texture);
    draw_quads(1);
    glFinish();
    return seconds_since(start);
}
