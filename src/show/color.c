#include "show/color.h"

#include "show/ease.h"

// Björn Ottosson's Oklab space, in polar form.
typedef struct {
    double lightness, chroma, hue;
} Oklch;

static const double RGB_TO_CONES[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                          {0.2119034982, 0.6806995451, 0.1073969566},
                                          {0.0883024619, 0.2817188376, 0.6299787005}};
static const double CONES_TO_LAB[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                          {1.9779984951, -2.4285922050, 0.4505937099},
                                          {0.0259040371, 0.7827717662, -0.8086757660}};
static const double LAB_TO_CONES[3][3] = {{1, 0.3963377774, 0.2158037573},
                                          {1, -0.1055613458, -0.0638541728},
                                          {1, -0.0894841775, -1.2914855480}};
static const double CONES_TO_RGB[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                          {-1.2684380046, 2.6097574011, -0.3413193965},
                                          {-0.0041960863, -0.7034186147, 1.7076147010}};

static double decode_srgb(double x)
{
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

static double encode_srgb(double x)
{
    return fmin(fmax(x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055, 0), 1);
}

static double cube(double x)
{
    return x * x * x;
}

static void multiply(const double matrix[3][3], double vector[3])
{
    const double x = vector[0], y = vector[1], z = vector[2];
    for (int i = 0; i < 3; i++)
        vector[i] = matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z;
}

static void each(double (*curve)(double), double vector[3])
{
    for (int i = 0; i < 3; i++)
        vector[i] = curve(vector[i]);
}

static Oklch to_oklch(const double rgb[3])
{
    double v[3] = {rgb[0], rgb[1], rgb[2]};
    each(decode_srgb, v);
    multiply(RGB_TO_CONES, v);
    each(cbrt, v);
    multiply(CONES_TO_LAB, v);
    return (Oklch){v[0], hypot(v[1], v[2]), atan2(v[2], v[1])};
}

void color_blend(const double from[4], const double to[4], double share, double out[4])
{
    Oklch a = to_oklch(from);
    Oklch b = to_oklch(to);
    double chroma = lerp(a.chroma, b.chroma, share);
    // A grey has no hue worth keeping, so each end pulls by how colourful it is.
    double turn = share * b.chroma / fmax(chroma, 1e-9);
    double hue = a.hue + remainder(b.hue - a.hue, 2 * M_PI) * turn;

    out[0] = lerp(a.lightness, b.lightness, share);
    out[1] = chroma * cos(hue);
    out[2] = chroma * sin(hue);
    out[3] = lerp(from[3], to[3], share);
    multiply(LAB_TO_CONES, out);
    each(cube, out);
    multiply(CONES_TO_RGB, out);
    each(encode_srgb, out);
}
