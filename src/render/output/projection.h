// What the output's geometry comes to, for an output of a given size.
#pragma once

#include "render/output/stamp.h"

typedef struct {
    Size picture; // to draw the looks at
    Quad quad;
    Sampling sampling;
    Box bounds;     // of what can be lit, within the output
    bool is_direct; // the picture is the output, pixel for pixel
} Projection;

// `scale` is the share of the resolution that looks are drawn at.
Projection projection_of(const Geometry *geometry, Size output, float scale);
