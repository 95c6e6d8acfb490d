// The output stage: what is done to the looks' pictures on their way to the screen.
#pragma once

#include "render/masks.h"
#include "render/program.h"

typedef struct {
    Program *picture, *overlay;
} Output;

void output_init(Output *output);
void output_clear(Output *output);
// Draws once in each state, so that the first cross-fade of the night does not stall.
void output_rehearse(const Output *output, Size size);

// Both draw into the bound target.
void output_lay_picture(const Output *output, const Target *picture, bool is_scaled, float level,
                        float opacity);
void output_lay_notice(const Output *output, const Mask *notice);

// How a notice is set. The caller clears it.
WordSpec output_notice_spec(const char *text, Size picture);
