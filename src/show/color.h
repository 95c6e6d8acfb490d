// Blending colours round the hue circle, so that opposite ones do not meet in grey.
#pragma once

// sRGB and alpha, each 0..1.
void color_blend(const double from[4], const double to[4], double share, double out[4]);
