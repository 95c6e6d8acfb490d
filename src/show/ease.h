// Curves from 0 to 1.
#pragma once

#include <math.h>

static inline double lerp(double from, double to, double share)
{
    return from + (to - from) * share;
}

// How far `x` is from `start` to `end`, held within 0..1. They may be equal.
static inline double share_of(double x, double start, double end)
{
    return x >= end ? 1 : x <= start ? 0 : (x - start) / (end - start);
}

static inline double ease_smoother(double x)
{
    return x * x * x * (x * (x * 6 - 15) + 10);
}

static inline double ease_quadratic(double x)
{
    return x < 0.5 ? 2 * x * x : 1 - 2 * (1 - x) * (1 - x);
}
