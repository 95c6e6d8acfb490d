#include "render/output/flash_limiter.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// Until it engages, the limits are WCAG's, less what sampling may miss. After that they are
// tighter, so that the softened picture does not sit on the line.
typedef struct {
    float area;
    FlashRule rule;
} Limits;
static const Limits WATCHING = {0.23F, {FLASH_TRANSITIONS, 0.99F}};
static const Limits ENGAGED = {0.15F, {FLASH_TRANSITIONS - 1, 0.75F}};

static const double FIRST_LAG = 0.1, LONGEST_LAG = 2;
// Seconds in which the lag grows e times while the output flickers, and shrinks once all is calm.
static const double ATTACK = 0.35, RELEASE = 0.08;
enum { SEARCH_STEPS = 4 };

FlashLimiter *flash_limiter_new(void)
{
    FlashLimiter *limiter = g_new0(FlashLimiter, 1);
    limiter->output = flash_watch_new();
    limiter->source = flash_watch_new();
    limiter->blackouts[0] = limiter->blackouts[1] = -INFINITY;
    return limiter;
}

void flash_limiter_free(FlashLimiter *limiter)
{
    flash_watch_free(limiter->output);
    flash_watch_free(limiter->source);
    g_free(limiter);
}

bool flash_limiter_is_engaged(const FlashLimiter *limiter)
{
    return limiter->lag > 0;
}

static Limits limits_of(const FlashLimiter *limiter)
{
    Limits limits = flash_limiter_is_engaged(limiter) ? ENGAGED : WATCHING;
    // A blackout is never held back, so while it is hammered one transition is kept in hand for it.
    limits.rule.allowed -= limiter->time < limiter->blackouts[1] + 1;
    return limits;
}

static bool is_nearly_spent(const FlashLimiter *limiter)
{
    return limiter->areas.spent >= limits_of(limiter).area;
}

bool flash_limiter_is_wary(const FlashLimiter *limiter)
{
    return flash_limiter_is_engaged(limiter) || is_nearly_spent(limiter);
}

// What showing that share of the picture would come to.
static FlashAreas foresee(FlashLimiter *limiter, const FlashSample *picture, double time,
                          float share)
{
    const uint8_t *from = (const uint8_t *)limiter->shown;
    const uint8_t *to = (const uint8_t *)picture;
    uint8_t *mixed = (uint8_t *)limiter->trial;
    int parts = (int)lroundf(share * 256);
    for (size_t i = 0; i < sizeof limiter->trial; i++)
        mixed[i] = (from[i] * (256 - parts) + to[i] * parts + 128) >> 8;
    return flash_watch_foresee(limiter->output, limiter->trial, time, limits_of(limiter).rule);
}

static bool is_safe(FlashLimiter *limiter, const FlashSample *picture, double time, float share)
{
    if (!is_nearly_spent(limiter))
        return true;
    FlashAreas areas = foresee(limiter, picture, time, share);
    return areas.flashing < limits_of(limiter).area || areas.offending == 0;
}

// The lag settles at the shortest that hides the source's flicker, and stays until that is over.
static void follow_source(FlashLimiter *limiter, const FlashSample *picture, double time,
                          double elapsed)
{
    FlashAreas source = flash_watch_see(limiter->source, picture, time, WATCHING.rule);
    if (fminf(source.flashing, source.flickering) < ENGAGED.area)
        limiter->lag *= exp(-elapsed / RELEASE);
    else if (limiter->areas.flickering >= ENGAGED.area)
        limiter->lag = fmin(limiter->lag * exp(elapsed / ATTACK), LONGEST_LAG);
}

static float share_to_show(FlashLimiter *limiter, const FlashSample *picture, double time)
{
    double elapsed = CLAMP(time - limiter->time, 0.001, FIRST_LAG);
    if (!flash_limiter_is_engaged(limiter)) {
        if (is_safe(limiter, picture, time, 1))
            return 1;
        flash_watch_copy(limiter->source, limiter->output);
        limiter->lag = FIRST_LAG;
    }
    follow_source(limiter, picture, time, elapsed);
    if (limiter->lag < elapsed / 4 && is_safe(limiter, picture, time, 1)) {
        limiter->lag = 0;
        return 1;
    }
    // Whatever the lag, no transition too many gets through: a share of 0 makes none.
    float share = (float)-expm1(-elapsed / limiter->lag);
    for (int step = 0; step < SEARCH_STEPS; step++, share /= 3) {
        if (is_safe(limiter, picture, time, share))
            return share;
        limiter->lag = fmax(limiter->lag, FIRST_LAG);
    }
    return 0;
}

float flash_limiter_admit(FlashLimiter *limiter, const FlashSample *picture, double time,
                          bool is_blackout)
{
    if (is_blackout && !limiter->is_blacked_out) {
        limiter->blackouts[1] = limiter->blackouts[0];
        limiter->blackouts[0] = time;
    }
    limiter->is_blacked_out = is_blackout;
    float share = share_to_show(limiter, picture, time);
    return is_blackout ? 1 : share;
}

void flash_limiter_show(FlashLimiter *limiter, const FlashSample *shown, double time)
{
    memcpy(limiter->shown, shown, sizeof limiter->shown);
    limiter->time = time;
    limiter->areas = flash_watch_see(limiter->output, shown, time, limits_of(limiter).rule);
}
