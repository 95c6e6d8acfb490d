// An exact distance transform in linear time, after Felzenszwalb and Huttenlocher: first the
// nearest ink in each column, then for each row the column whose ink is nearest.
#include "text/order_map.h"

#include <glib.h>
#include <math.h>

// The nearest ink in a column: its distance in rows, above its order in the low byte. So the lesser
// of two is the nearer.
typedef int32_t Nearest;
enum { ONE_ROW = 1 << 8, NO_INK = 1 << 30 };

// Only the columns with ink matter, and only the rows from the lowest ink to the highest.
typedef struct {
    int *columns;
    int count;
    int bottom, top;
    Nearest *nearest; // `count` for each row
} Ink;

// Along a row, the squared distance from x to one column's ink is x² - 2 x column + offset.
typedef struct {
    double column, offset;
    uint8_t order;
} Parabola;

static Ink find_ink(const Canvas *canvas)
{
    int width = canvas->size.width;
    Ink ink = {.columns = g_new(int, width), .bottom = canvas->size.height};
    uint8_t *in_column = g_malloc0(width);
    for (int y = 0; y < canvas->size.height; y++) {
        const uint8_t *row = canvas->coverage + (size_t)y * width;
        uint8_t in_row = 0;
        for (int x = 0; x < width; x++) {
            in_column[x] |= row[x];
            in_row |= row[x];
        }
        if (in_row) {
            ink.bottom = MIN(ink.bottom, y);
            ink.top = y;
        }
    }
    for (int x = 0; x < width; x++)
        if (in_column[x])
            ink.columns[ink.count++] = x;
    g_free(in_column);
    return ink;
}

static Nearest *nearest_row(const Ink *ink, int y)
{
    return ink->nearest + (size_t)(y - ink->bottom) * ink->count;
}

static void take_nearer(Nearest *row, const Nearest *neighbor, int count)
{
    for (int i = 0; i < count; i++)
        row[i] = MIN(row[i], neighbor[i] + ONE_ROW);
}

static void search_columns(Ink *ink, const Canvas *canvas)
{
    ink->nearest = g_malloc0_n(ink->top - ink->bottom + 1, ink->count * sizeof(Nearest));
    for (int y = ink->bottom; y <= ink->top; y++) {
        Nearest *row = nearest_row(ink, y);
        for (int i = 0; i < ink->count; i++) {
            size_t pixel = (size_t)y * canvas->size.width + ink->columns[i];
            row[i] = canvas->coverage[pixel] ? canvas->order[pixel] : NO_INK;
        }
    }
    for (int y = ink->bottom + 1; y <= ink->top; y++)
        take_nearer(nearest_row(ink, y), nearest_row(ink, y - 1), ink->count);
    for (int y = ink->top - 1; y >= ink->bottom; y--)
        take_nearer(nearest_row(ink, y), nearest_row(ink, y + 1), ink->count);
}

// Whether `middle` is nowhere lower than both of its neighbours.
static bool is_hidden(Parabola left, Parabola middle, Parabola right)
{
    return (middle.offset - left.offset) * (right.column - middle.column) >=
           (right.offset - middle.offset) * (middle.column - left.column);
}

// Keeps, from left to right, the parabolas that are the lowest somewhere. Returns their number.
static int lower_envelope(const Ink *ink, int y, float pixel_aspect, Parabola *envelope)
{
    int inked_y = CLAMP(y, ink->bottom, ink->top);
    const Nearest *row = nearest_row(ink, inked_y);
    int count = 0;
    for (int i = 0; i < ink->count; i++) {
        int rows = row[i] / ONE_ROW + ABS(y - inked_y);
        double column = ink->columns[i], distance = rows * pixel_aspect;
        Parabola next = {column, column * column + distance * distance, (uint8_t)row[i]};
        while (count >= 2 && is_hidden(envelope[count - 2], envelope[count - 1], next))
            count--;
        envelope[count++] = next;
    }
    return count;
}

static void fill_row(uint8_t *row, int width, const Parabola *envelope, int count)
{
    int x = 0;
    for (int i = 1; i < count; i++) {
        Parabola left = envelope[i - 1], right = envelope[i];
        if (left.order == right.order)
            continue;
        double crossing = (right.offset - left.offset) / (2 * (right.column - left.column));
        for (int end = (int)CLAMP(ceil(crossing), 0, width); x < end; x++)
            row[x] = left.order;
    }
    for (uint8_t last = envelope[count - 1].order; x < width; x++)
        row[x] = last;
}

void order_map_spread(const Canvas *canvas, float pixel_aspect)
{
    Ink ink = find_ink(canvas);
    if (ink.count > 0) {
        search_columns(&ink, canvas);
        int width = canvas->size.width;
        Parabola *envelope = g_new0(Parabola, ink.count);
        for (int y = 0; y < canvas->size.height; y++) {
            int count = lower_envelope(&ink, y, pixel_aspect, envelope);
            fill_row(canvas->order + (size_t)y * width, width, envelope, count);
        }
        g_free(envelope);
    }
    g_free(ink.nearest);
    g_free(ink.columns);
}
