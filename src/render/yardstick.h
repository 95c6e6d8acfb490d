// The *copy*, a unit of drawing cost that carries from one machine to another: one 1920x1080 pass
// that writes a bilinear RGBA8 sample, times 0.99, to an RGBA8 target.
#pragma once

#include "render/gl/program.h"

typedef struct {
    Program *program;
    Target from, to;
} Yardstick;

void yardstick_init(Yardstick *yardstick);
void yardstick_clear(Yardstick *yardstick);
// Draws one copy, and returns its seconds.
double yardstick_measure(const Yardstick *yardstick);
