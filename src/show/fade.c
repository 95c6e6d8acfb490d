#include "show/fade.h"

#include "show/color.h"
#include "show/ease.h"

#include <string.h>

void fade_read(const Param *param, double time, double out[4])
{
    const Fade *fade = &param->fade;
    const double *to = param->value.number;
    if (!fade_is_running(param, time)) {
        memcpy(out, to, sizeof fade->from);
        return;
    }
    double share = share_of(time, fade->start, fade->end);
    if (fade->eased)
        share = ease_smoother(share);
    if (param->spec.type == PARAM_COLOR && share > 0) {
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

void fade_shift(Fade *fade, const Shift *shift)
{
    double now = shift->now;
    if (fade->eased || fade->end <= now)
        return;
    double end = shift_time(shift, fade->end);
    if (fade->start > now)
        fade->start = shift_time(shift, fade->start);
    else // stretched about the present, so that the share reached stays
        fade->start = now - (now - fade->start) * (end - now) / (fade->end - now);
    fade->end = end;
}
