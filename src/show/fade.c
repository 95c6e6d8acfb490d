#include "show/fade.h"

#include "show/color.h"
#include "show/ease.h"

void fade_read(const Param *param, double time, double out[4])
{
    const Fade *fade = &param->fade;
    const double *to = param->value.number;
    double share = share_of(time, fade->start, fade->end);
    if (fade->eased)
        share = ease_smoother(share);

    if (!fade_is_running(param, time)) {
        for (int i = 0; i < 4; i++)
            out[i] = to[i];
    } else if (param->spec.type == PARAM_COLOR && share > 0) {
        color_blend(fade->from, to, share, out);
    } else {
        for (int i = 0; i < 4; i++)
            out[i] = lerp(fade->from[i], to[i], share);
    }
}

Fade fade_from(const Param *param, double now, double start, double end)
{
    Fade fade = {.start = start, .end = end};
    fade_read(param, now, fade.from);
    return fade;
}
