#include "text/stencil.h"

#include <glib.h>
#include <math.h>

enum { BLUE, GREEN, RED, ALPHA, CHANNELS };

// What is left of the darkest parts: enough to keep a flag's black stripe in its outline.
static const float DARK_COVERAGE = 0.12f;

static float smoothstep(float from, float to, float value)
{
    float t = CLAMP((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// Premultiplied. Beyond the bitmap, its edge repeats.
static const uint8_t *pixel_at(const FT_Bitmap *bitmap, int x, int y)
{
    ptrdiff_t column = CLAMP(x, 0, (int)bitmap->width - 1);
    ptrdiff_t row = CLAMP(y, 0, (int)bitmap->rows - 1);
    return bitmap->buffer + row * bitmap->pitch + column * CHANNELS;
}

// Nearer to the plain mean than luma is, so that a deep red or blue does not pass for black.
static float brightness(const uint8_t *pixel)
{
    return 0.35f * pixel[RED] + 0.45f * pixel[GREEN] + 0.2f * pixel[BLUE];
}

static float mean_brightness(const FT_Bitmap *bitmap)
{
    float sum = 1, area = 1;
    for (int y = 0; y < (int)bitmap->rows; y++)
        for (int x = 0; x < (int)bitmap->width; x++) {
            sum += brightness(pixel_at(bitmap, x, y));
            area += pixel_at(bitmap, x, y)[ALPHA];
        }
    return sum / area;
}

// The squared difference in colour, which fades to none at the emoji's own outline.
static float contrast(const uint8_t *a, const uint8_t *b)
{
    float sum = 0;
    for (int channel = BLUE; channel <= RED; channel++) {
        float difference = (a[channel] * b[ALPHA] - b[channel] * a[ALPHA]) / (255.0f * 255.0f);
        sum += difference * difference;
    }
    return sum;
}

// Alpha alone would make a smiley a disc. So what is much darker than the emoji as a whole is cut
// out, and a line is engraved wherever two colours meet.
static float coverage_at(const FT_Bitmap *bitmap, int x, int y, float mean)
{
    const uint8_t *pixel = pixel_at(bitmap, x, y);
    if (pixel[ALPHA] == 0)
        return 0;
    float light = smoothstep(0.45f, 0.8f, brightness(pixel) / pixel[ALPHA] / mean);
    float edge = sqrtf(contrast(pixel_at(bitmap, x - 1, y), pixel_at(bitmap, x + 1, y)) +
                       contrast(pixel_at(bitmap, x, y - 1), pixel_at(bitmap, x, y + 1)));
    float kept = light * (1 - smoothstep(0.05f, 0.4f, edge));
    return pixel[ALPHA] / 255.0f * (DARK_COVERAGE + (1 - DARK_COVERAGE) * kept);
}

Stencil *stencil_new(FT_GlyphSlot slot)
{
    const FT_Bitmap *bitmap = &slot->bitmap;
    int width = (int)bitmap->width, height = (int)bitmap->rows;
    float em = slot->face->size->metrics.y_ppem;

    Stencil *stencil = g_malloc(sizeof(Stencil) + sizeof(float) * width * height);
    stencil->size = (Size){width, height};
    stencil->extent = (Box){slot->bitmap_left / em, (slot->bitmap_top - height) / em,
                            (slot->bitmap_left + width) / em, slot->bitmap_top / em};
    float mean = mean_brightness(bitmap);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            stencil->coverage[y * width + x] = coverage_at(bitmap, x, height - 1 - y, mean);
    return stencil;
}

Box stencil_ink(const Stencil *stencil)
{
    Size size = stencil->size;
    int left = size.width, bottom = size.height, right = 0, top = 0;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            if (stencil->coverage[y * size.width + x] > 0) {
                left = MIN(left, x);
                bottom = MIN(bottom, y);
                right = MAX(right, x + 1);
                top = y + 1;
            }
    Box extent = stencil->extent;
    float texel = (extent.right - extent.left) / size.width;
    return (Box){extent.left + left * texel, extent.bottom + bottom * texel,
                 extent.left + right * texel, extent.bottom + top * texel};
}

// How a stencil's texels lie over a canvas's pixels, in one direction.
typedef struct {
    int first, count; // the pixels that it touches
    int texels;
    double start; // where it begins, in pixels
    double texels_per_pixel;
} Axis;

static Axis axis_new(double start, double end, int texels, int pixels)
{
    int first = (int)CLAMP(floor(start), 0, pixels), last = (int)CLAMP(ceil(end), 0, pixels);
    return (Axis){first, last - first, texels, start, texels / (end - start)};
}

static float catmull_rom(float distance)
{
    float d = fabsf(distance);
    if (d < 1)
        return (1.5f * d - 2.5f) * d * d + 1;
    return d < 2 ? ((2.5f - 0.5f * d) * d - 4) * d + 2 : 0;
}

// Adds to `out` the blend of the rows of `source` that falls on one pixel of the axis. In
// shrinking, the filter widens to take in every texel.
static void blend_rows(const float *source, int width, Axis axis, int pixel, float *out)
{
    double center = (axis.first + pixel + 0.5 - axis.start) * axis.texels_per_pixel - 0.5;
    double spread = fmax(1, axis.texels_per_pixel);
    int first = (int)fmax(ceil(center - 2 * spread), 0);
    int last = (int)fmin(floor(center + 2 * spread), axis.texels - 1);
    for (int row = first; row <= last; row++) {
        float weight = catmull_rom((row - center) / spread) / spread;
        for (int x = 0; x < width; x++)
            out[x] += weight * source[row * width + x];
    }
}

static float *transposed(const float *source, int width, int height)
{
    float *result = g_malloc_n(height, width * sizeof(float));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            result[x * height + y] = source[y * width + x];
    return result;
}

// Returns the stencil's rows, each scaled to `across.count` pixels.
static float *scale_across(const Stencil *stencil, Axis across)
{
    int height = stencil->size.height;
    float *columns = transposed(stencil->coverage, stencil->size.width, height);
    float *scaled = g_malloc0_n(across.count, height * sizeof(float));
    for (int x = 0; x < across.count; x++)
        blend_rows(columns, height, across, x, scaled + (size_t)x * height);
    float *rows = transposed(scaled, height, across.count);
    g_free(scaled);
    g_free(columns);
    return rows;
}

void stencil_paint(const Stencil *stencil, const Canvas *canvas, Position place)
{
    Box extent = stencil->extent;
    Axis across =
        axis_new(place.x + extent.left * place.em_width, place.x + extent.right * place.em_width,
                 stencil->size.width, canvas->size.width);
    Axis up =
        axis_new(place.y + extent.bottom * place.em_height, place.y + extent.top * place.em_height,
                 stencil->size.height, canvas->size.height);
    if (across.count <= 0 || up.count <= 0)
        return;

    float *rows = scale_across(stencil, across);
    uint8_t *coverage = g_malloc(across.count);
    for (int y = 0; y < up.count; y++) {
        float *row = g_new0(float, across.count);
        blend_rows(rows, across.count, up, y, row);
        for (int x = 0; x < across.count; x++) {
            int level = (int)(row[x] * UINT8_MAX + 0.5f);
            coverage[x] = CLAMP(level, 0, UINT8_MAX);
        }
        canvas_paint_row(canvas, across.first, up.first + y, across.count, coverage, place.order);
        g_free(row);
    }
    g_free(coverage);
    g_free(rows);
}
