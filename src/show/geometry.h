// Where the picture lies on the output: a rectangle, four corners within it, turns and flips.
#pragma once

#include "param/registry.h"

enum { CORNER_BOTTOM_LEFT, CORNER_BOTTOM_RIGHT, CORNER_TOP_RIGHT, CORNER_TOP_LEFT, CORNERS };
enum {
    GEOMETRY_RECT = CORNERS,
    GEOMETRY_ROTATE,
    GEOMETRY_FLIP_X,
    GEOMETRY_FLIP_Y,
    GEOMETRY_PARAMS
};

typedef struct {
    int left, top, width, height; // in pixels; a side of 0 reaches to the output's edge
    float corners[CORNERS][2];    // 0 to 1 from the rectangle's bottom left
    int quarter_turns;            // clockwise
    bool flip_x, flip_y;          // as seen on the output, after the turns
} Geometry;

void geometry_declare(Registry *registry, Param *params[static GEOMETRY_PARAMS]);
Geometry geometry_evaluate(Param *const params[static GEOMETRY_PARAMS]);
