// Rectangles, and cutting a page into them with an even gap.
#pragma once

enum { GAP = 6 };

// From the top left of the parent.
typedef struct {
    int x, y, width, height;
} Rect;

static inline Rect rect_inset(Rect rect, int margin)
{
    return (Rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                  rect.height - 2 * margin};
}

// Each of these takes a strip, and the gap beside it, off `rest`.
static inline Rect rect_cut_top(Rect *rest, int height)
{
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + GAP;
    rest->height -= height + GAP;
    return strip;
}

static inline Rect rect_cut_bottom(Rect *rest, int height)
{
    rest->height -= height + GAP;
    return (Rect){rest->x, rest->y + rest->height + GAP, rest->width, height};
}

static inline Rect rect_cut_left(Rect *rest, int width)
{
    Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + GAP;
    rest->width -= width + GAP;
    return strip;
}

static inline Rect rect_cut_right(Rect *rest, int width)
{
    rest->width -= width + GAP;
    return (Rect){rest->x + rest->width + GAP, rest->y, width, rest->height};
}

// One cell of a grid, counted in reading order.
static inline Rect rect_cell(Rect rect, int columns, int rows, int index)
{
    int column = index % columns;
    int row = index / columns;
    int left = column * (rect.width + GAP) / columns;
    int right = (column + 1) * (rect.width + GAP) / columns;
    int top = row * (rect.height + GAP) / rows;
    int bottom = (row + 1) * (rect.height + GAP) / rows;
    return (Rect){rect.x + left, rect.y + top, right - left - GAP, bottom - top - GAP};
}

// How many groups of `size` it takes to hold `count`.
static inline int groups_of(int count, int size)
{
    return (count + size - 1) / size;
}
