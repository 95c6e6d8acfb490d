// What comes after the looks: level, blackout and freeze, and the settings of the output.
#pragma once

#include "show/frame.h"
#include "show/modulation.h"

enum {
    MASTER_LEVEL,
    MASTER_BLACKOUT,
    MASTER_FREEZE,
    OUTPUT_FADE_IN,
    OUTPUT_REDUCED_MOTION,
    OUTPUT_SCALE,
    OUTPUT_MAX_PIXEL_RATIO,
    OUTPUT_FULLSCREEN,
    OUTPUT_OVERLAY,
    OUTPUT_DISPLAY,
    OUTPUT_BRIGHTNESS,
    OUTPUT_TEST_CARD,
    OUTPUT_FLASH_LIMIT,
    OUTPUT_TRANSPARENT,
    MASTER_PARAMS,
};

typedef struct {
    Param *params[MASTER_PARAMS];
    Param *geometry[GEOMETRY_PARAMS];
    Frame frozen; // its scenes, while the picture is frozen
} Master;

void master_init(Master *master, Registry *registry);

static inline bool master_is_on(const Master *master, int param)
{
    return param_is_on(master->params[param]);
}

// Sets all of the frame but its scenes. `shown_for` is the seconds since the first picture.
void master_evaluate(const Master *master, const Modulation *modulation, double time,
                     double shown_for, Frame *frame);
