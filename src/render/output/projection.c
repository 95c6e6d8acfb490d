#include "render/output/projection.h"

#include <math.h>

static const float SMALLEST_SCALE = 0.125F;

static bool is_whole(const float corners[CORNERS][2])
{
    bool same = true;
    for (int i = 0; i < CORNERS; i++)
        same &=
            corners[i][0] == QUAD_WHOLE.corners[i][0] && corners[i][1] == QUAD_WHOLE.corners[i][1];
    return same;
}

// A picture that is pinned to under half its size is drawn smaller, or its letters would be jagged.
static float pinned_scale(const Geometry *geometry)
{
    float longest = SMALLEST_SCALE;
    for (int i = 0; i < CORNERS; i++) {
        const float *a = geometry->corners[i];
        const float *b = geometry->corners[(i + 1) % CORNERS];
        longest = fmaxf(longest, hypotf(b[0] - a[0], b[1] - a[1]));
    }
    return fminf(exp2f(ceilf(log2f(longest))), 1);
}

// The corner of the pin that a corner of the picture goes to.
static int destination(const Geometry *geometry, int corner)
{
    corner = (corner + CORNERS - geometry->quarter_turns) % CORNERS;
    corner = geometry->flip_x ? corner ^ 1 : corner;
    return geometry->flip_y ? CORNERS - 1 - corner : corner;
}

static Box bounds_of(const Quad *quad)
{
    Box box = {1, 1, 0, 0};
    for (int i = 0; i < CORNERS; i++) {
        float x = CLAMP(quad->corners[i][0], 0, 1);
        float y = CLAMP(quad->corners[i][1], 0, 1);
        box =
            (Box){fminf(box.left, x), fminf(box.bottom, y), fmaxf(box.right, x), fmaxf(box.top, y)};
    }
    return box;
}

Projection projection_of(const Geometry *geometry, Size output, float scale)
{
    Size rect = {geometry->width ? geometry->width : MAX(output.width - geometry->left, 1),
                 geometry->height ? geometry->height : MAX(output.height - geometry->top, 1)};
    int bottom = output.height - geometry->top - rect.height;
    Projection projection = {0};
    for (int i = 0; i < CORNERS; i++) {
        const float *pin = geometry->corners[destination(geometry, i)];
        float *corner = projection.quad.corners[i];
        corner[0] = ((float)geometry->left + pin[0] * (float)rect.width) / (float)output.width;
        corner[1] = ((float)bottom + pin[1] * (float)rect.height) / (float)output.height;
    }
    projection.bounds = bounds_of(&projection.quad);

    Size full = geometry->quarter_turns % 2 ? (Size){rect.height, rect.width} : rect;
    scale = fminf(scale * pinned_scale(geometry),
                  PICTURE_SIDE_LIMIT / (float)MAX(full.width, full.height));
    projection.picture =
        (Size){(int)ceilf((float)full.width * scale), (int)ceilf((float)full.height * scale)};
    projection.sampling = !is_whole(geometry->corners)           ? SAMPLE_WARPED
                          : size_equal(projection.picture, full) ? SAMPLE_EXACT
                                                                 : SAMPLE_STRETCHED;
    const Quad *quad = &projection.quad;
    projection.is_direct = projection.sampling == SAMPLE_EXACT && is_whole(quad->corners);
    return projection;
}
