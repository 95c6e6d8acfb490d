#include "show/geometry.h"

#include <math.h>

#define SETTING (PARAM_VENUE | PARAM_FIXED)
#define CORNER(name, x, y)                                                                         \
    {                                                                                              \
        "/corner/" name, PARAM_VEC2, SETTING, -1, 2, .initial = {.count = 2, .number = {x, y}},    \
                                                     .help = "Corner pin: x and y, from 0 to 1"    \
    }

// clang-format off
static const ParamSpec PARAMS[] = {
    [CORNER_BOTTOM_LEFT] = CORNER("bottom_left", 0, 0),
    [CORNER_BOTTOM_RIGHT] = CORNER("bottom_right", 1, 0),
    [CORNER_TOP_RIGHT] = CORNER("top_right", 1, 1),
    [CORNER_TOP_LEFT] = CORNER("top_left", 0, 1),
    [GEOMETRY_RECT] = {"/rect", PARAM_VEC4, SETTING, 0, 16384,
        .help = "Left, top, width and height in pixels, for an LED wall; a side of 0 takes the rest"},
    [GEOMETRY_ROTATE] = {"/rotate", PARAM_INT, SETTING, 0, 270,
        .help = "Degrees clockwise, to the nearest quarter turn"},
    [GEOMETRY_FLIP_X] = {"/flip_x", PARAM_BOOL, PARAM_VENUE,
        .help = "Swap left and right, for rear projection"},
    [GEOMETRY_FLIP_Y] = {"/flip_y", PARAM_BOOL, PARAM_VENUE, .help = "Swap top and bottom"},
};
// clang-format on

void geometry_declare(Registry *registry, Param *params[static GEOMETRY_PARAMS])
{
    registry_declare_table(registry, "/output", PARAMS, GEOMETRY_PARAMS, NULL, params);
}

Geometry geometry_evaluate(Param *const params[static GEOMETRY_PARAMS])
{
    const double *rect = params[GEOMETRY_RECT]->value.number;
    Geometry geometry = {
        .left = (int)lround(rect[0]),
        .top = (int)lround(rect[1]),
        .width = (int)lround(rect[2]),
        .height = (int)lround(rect[3]),
        .quarter_turns = (int)lround(param_number(params[GEOMETRY_ROTATE]) / 90),
        .flip_x = param_is_on(params[GEOMETRY_FLIP_X]),
        .flip_y = param_is_on(params[GEOMETRY_FLIP_Y]),
    };
    for (int i = 0; i < CORNERS; i++) {
        geometry.corners[i][0] = (float)params[i]->value.number[0];
        geometry.corners[i][1] = (float)params[i]->value.number[1];
    }
    return geometry;
}
