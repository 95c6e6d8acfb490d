// The light reads as cast from the upper left, because the coarser levels slip further along one line.
#include "lib/measure.glsl"

uniform vec2 cast_direction = vec2(0.38, -0.92); // [-1, 1] Where the halo falls: right and up
uniform float cast_1 = 0.0008; // [0, 0.02] How far blur level 1 falls, in picture heights
uniform float cast_2 = 0.0022; // [0, 0.04] How far level 2 falls
uniform float cast_3 = 0.0042; // [0, 0.08] How far level 3 falls
uniform float cast_4 = 0.0075; // [0, 0.15] How far level 4 falls

vec2 cast_by(float distance)
{
    return to_uv(cast_direction) * distance * unit();
}
