// Rectangles, and cutting a page into them with an even gap.
#pragma once

enum { GAP = 6 };

// From the top left of the parent.
typedef struct {
    int x, y, width, height;
} Box;

static inline Box box_inset(Box box, int margin)
{
    return (Box){box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin};
}

// Each of these takes a strip, and the gap beside it, off `rest`.
static inline Box box_cut_top(Box *rest, int height)
{
    Box strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + GAP;
    rest->height -= height + GAP;
    return strip;
}

static inline Box box_cut_bottom(Box *rest, int height)
{
    rest->height -= height + GAP;
    return (Box){rest->x, rest->y + rest->height + GAP, rest->width, height};
}

static inline Box box_cut_left(Box *rest, int width)
{
    Box strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + GAP;
    rest->width -= width + GAP;
    return strip;
}

static inline Box box_cut_right(Box *rest, int width)
{
    rest->width -= width + GAP;
    return (Box){rest->x + rest->width + GAP, rest->y, width, rest->height};
}

// One cell of a grid, counted in reading order.
static inline Box box_cell(Box box, int columns, int rows, int index)
{
    int column = index % columns;
    int row = index / columns;
    int left = column * (box.width + GAP) / columns;
    int right = (column + 1) * (box.width + GAP) / columns;
    int top = row * (box.height + GAP) / rows;
    int bottom = (row + 1) * (box.height + GAP) / rows;
    return (Box){box.x + left, box.y + top, right - left - GAP, bottom - top - GAP};
}

// How many groups of `size` it takes to hold `count`.
static inline int groups_of(int count, int size)
{
    return (count + size - 1) / size;
}
