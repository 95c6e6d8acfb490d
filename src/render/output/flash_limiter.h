// Decides how much of each new picture may be shown; the rest is the picture that was shown last.
// It works on samples, with no GL.
#pragma once

#include "render/output/flash_watch.h"

typedef struct {
    FlashWatch *output, *source;
    FlashSample shown[FLASH_SAMPLES], trial[FLASH_SAMPLES];
    FlashAreas areas; // of what was shown
    double time;
    double lag;          // seconds by which the output trails the source; 0 unless it is engaged
    double blackouts[2]; // when the last two began, the newest first
    bool is_blacked_out;
} FlashLimiter;

FlashLimiter *flash_limiter_new(void);
void flash_limiter_free(FlashLimiter *limiter);

// The share of the picture to show, which is 1 for a blackout and for all that flashes slowly
// enough. Call flash_limiter_show next, with what came of it.
float flash_limiter_admit(FlashLimiter *limiter, const FlashSample *picture, double time,
                          bool is_blackout);
void flash_limiter_show(FlashLimiter *limiter, const FlashSample *shown, double time);

bool flash_limiter_is_engaged(const FlashLimiter *limiter);
// Unless it is, the next picture is sure to be admitted whole, so the last need not be kept.
bool flash_limiter_is_wary(const FlashLimiter *limiter);
