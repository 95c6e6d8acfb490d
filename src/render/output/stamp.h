// Lays one target's picture on another: anywhere, in perspective, and partly see-through.
#pragma once

#include "render/gl/program.h"
#include "show/geometry.h"

// Where a picture's own corners land, from 0 to 1 of the target. The fourth is the top left.
typedef struct {
    float corners[CORNERS][2];
} Quad;

extern const Quad QUAD_WHOLE, QUAD_UPSIDE_DOWN;

typedef enum {
    SAMPLE_EXACT,     // pixel for pixel, which is the cheapest
    SAMPLE_STRETCHED, // filtered
    SAMPLE_WARPED,    // filtered, and with smooth edges
    SAMPLINGS,
} Sampling;

typedef struct {
    Program *program, *flat;
    GLuint samplers[SAMPLINGS];
} Stamp;

void stamp_init(Stamp *stamp);
void stamp_clear(Stamp *stamp);
// Draws once in each state, so that the first cross-fade of the night does not stall.
void stamp_rehearse(const Stamp *stamp, Size picture);

// Both draw into the bound target. Alpha is mixed and dimmed like the colours.
void stamp_draw(const Stamp *stamp, const Target *picture, const Quad *quad, Sampling sampling,
                float opacity);
void stamp_dim(const Stamp *stamp, float level);
