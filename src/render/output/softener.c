#include "render/output/softener.h"

#include "base/clock.h"
#include "base/report.h"
#include "render/output/flash_limiter.h"

#include <math.h>

// The operator is told again only after this many seconds of calm.
static const double TELLING_PAUSE = 10;

// A transparent picture will lie over footage that we cannot see, so it is judged over both ends.
typedef enum { OVER_BLACK, OVER_WHITE, GROUNDS } Ground;

struct Softener {
    const Stamp *stamp;
    FlashLimiter *limiters[GROUNDS]; // NULL for a ground that is not judged
    Target grid, last;
    FlashSample samples[GROUNDS][FLASH_SAMPLES];
    double tell_from;
    SoftenerTimer *timer;
    void *timer_user;
};

Softener *softener_new(const Stamp *stamp)
{
    Softener *softener = g_new0(Softener, 1);
    softener->stamp = stamp;
    return softener;
}

static void keep_limiters(Softener *softener, int count)
{
    for (int i = 0; i < GROUNDS; i++) {
        if (i >= count)
            g_clear_pointer(&softener->limiters[i], flash_limiter_free);
        else if (!softener->limiters[i])
            softener->limiters[i] = flash_limiter_new();
    }
}

static bool is_any(const Softener *softener, bool (*is)(const FlashLimiter *))
{
    for (int i = 0; i < GROUNDS && softener->limiters[i]; i++) {
        if (is(softener->limiters[i]))
            return true;
    }
    return false;
}

void softener_free(Softener *softener)
{
    keep_limiters(softener, 0);
    target_clear(&softener->grid);
    target_clear(&softener->last);
    g_free(softener);
}

static void blit(const Target *from, Box part, const Target *to, bool upside_down, GLenum filter)
{
    float width = (float)from->size.width;
    float height = (float)from->size.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer((int)lroundf(part.left * width), (int)lroundf(part.bottom * height),
                      (int)lroundf(part.right * width), (int)lroundf(part.top * height), 0,
                      upside_down ? to->size.height : 0, to->size.width,
                      upside_down ? 0 : to->size.height, GL_COLOR_BUFFER_BIT, filter);
}

static FlashSample over_white(FlashSample sample)
{
    int white = UINT8_MAX - sample.alpha;
    return (FlashSample){MIN(sample.blue + white, UINT8_MAX), MIN(sample.green + white, UINT8_MAX),
                         MIN(sample.red + white, UINT8_MAX), UINT8_MAX};
}

static void take_samples(Softener *softener, const Target *target, Box bounds)
{
    target_fit(&softener->grid, (Size){FLASH_COLUMNS, FLASH_ROWS}, FORMAT_PICTURE);
    blit(target, bounds, &softener->grid, false, GL_LINEAR);
    target_bind(&softener->grid);
    glReadPixels(0, 0, FLASH_COLUMNS, FLASH_ROWS, GL_BGRA, GL_UNSIGNED_BYTE,
                 softener->samples[OVER_BLACK]);
    for (int i = 0; softener->limiters[OVER_WHITE] && i < FLASH_SAMPLES; i++)
        softener->samples[OVER_WHITE][i] = over_white(softener->samples[OVER_BLACK][i]);
}

// A window's rows are stored top first. Kept that way up, its copy is a plain move of memory.
static bool is_window(const Target *target)
{
    return target->framebuffer == 0;
}

static void keep_as_last(Softener *softener, const Target *target)
{
    target_fit(&softener->last, target->size, FORMAT_PICTURE);
    blit(target, (Box){0, 0, 1, 1}, &softener->last, is_window(target), GL_NEAREST);
}

static void tell_operator(Softener *softener, double time)
{
    if (time >= softener->tell_from)
        report_say(
            "The flash limiter is softening the picture, at %.1f s: it would flash more than "
            "three times a second.",
            time);
    softener->tell_from = time + TELLING_PAUSE;
}

static void limit(Softener *softener, const Frame *frame, const Target *target, Box bounds)
{
    FlashLimiter **limiters = softener->limiters;
    take_samples(softener, target, bounds);
    float share = 1;
    for (int i = 0; i < GROUNDS && limiters[i]; i++)
        share = fminf(share, flash_limiter_admit(limiters[i], softener->samples[i], frame->time,
                                                 frame->level == 0));
    if (share < 1) {
        target_bind(target);
        stamp_draw(softener->stamp, &softener->last,
                   is_window(target) ? &QUAD_UPSIDE_DOWN : &QUAD_WHOLE, SAMPLE_EXACT, 1 - share);
        take_samples(softener, target, bounds);
        tell_operator(softener, frame->time);
    }
    for (int i = 0; i < GROUNDS && limiters[i]; i++)
        flash_limiter_show(limiters[i], softener->samples[i], frame->time);
    if (is_any(softener, flash_limiter_is_wary))
        keep_as_last(softener, target);
}

void softener_apply(Softener *softener, const Frame *frame, const Target *target, Box bounds)
{
    if (!frame->output.limits_flashes) {
        keep_limiters(softener, 0);
        return;
    }
    keep_limiters(softener, frame->output.is_transparent ? GROUNDS : 1);
    if (softener->timer)
        glFinish();
    int64_t start = g_get_monotonic_time();
    limit(softener, frame, target, bounds);
    if (softener->timer) {
        glFinish();
        softener->timer(softener->timer_user, softener_is_engaged(softener), seconds_since(start));
    }
}

void softener_time(Softener *softener, SoftenerTimer *hear, void *user)
{
    softener->timer = hear;
    softener->timer_user = user;
}

bool softener_is_engaged(const Softener *softener)
{
    return is_any(softener, flash_limiter_is_engaged);
}
