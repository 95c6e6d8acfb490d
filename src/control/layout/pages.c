#include "control/layout/pages.h"

#include <math.h>

enum { ROW_HEIGHT = 60, FEWEST_ROWS = 7, NARROWEST_NAMED_PAD = 60 };

const Param *plan_find(const Plan *plan, const char *look, const char *name)
{
    g_autofree char *typed = g_strdup_printf("/%s/%s", look, name);
    g_autofree char *address = g_ascii_strdown(typed, -1);
    return registry_find(plan->registry, address);
}

const Param *plan_palettes(const Plan *plan, const char *look)
{
    return plan_find(plan, look, "palette/next") ? plan_find(plan, look, "palette") : NULL;
}

void section_add(Node *pager, const Section *section)
{
    int count = (int)section->items->len;
    int rows = (pager->frame.height - TAB_BAR_HEIGHT) / ROW_HEIGHT;
    rows = MIN(rows, MAX(groups_of(count, section->columns), FEWEST_ROWS));
    int room = rows * section->columns;
    for (int first = 0; first < count; first += room) {
        g_autofree char *title = first ? g_strdup_printf("%s %d", section->title, first / room + 1)
                                       : g_strdup(section->title);
        Node *page = node_add_page(pager, title);
        Rect grid = node_inside(page);
        rect_cut_top(&grid, 0);
        for (int i = 0; i < MIN(room, count - first); i++) {
            Face face = {rect_cell(grid, section->columns, rows, i), section->color, NULL};
            section->add(page, face, section->items->pdata[first + i]);
        }
    }
}

void word_pads_add(Node *page, Face face, const void *word)
{
    Rect cue = rect_cut_right(&face.rect, FINGER);
    widget_pad(page, (Face){face.rect, face.color, word}, "/word", word);
    widget_pad(page, (Face){cue, COLOR_PLAIN, "cue"}, "/word/cue", word);
}

void patch_pad_add(Node *page, Face face, const void *name)
{
    widget_pad(page, (Face){face.rect, face.color, name}, "/patch/load", name);
}

// The most vivid of the palette's colours.
static Rgb palette_color(const Plan *plan, const char *look, const char *palette)
{
    g_autofree char *typed = g_strdup_printf("/%s/palettes/%s/", look, palette);
    g_autofree char *prefix = g_ascii_strdown(typed, -1);
    Rgb best = COLOR_PLAIN;
    double best_chroma = 0;
    FOR_EACH_PARAM (param, plan->registry->params) {
        if (param->spec.type != PARAM_COLOR || !g_str_has_prefix(param->spec.address, prefix))
            continue;
        const double *c = param->value.number;
        double chroma = fmax(c[0], fmax(c[1], c[2])) - fmin(c[0], fmin(c[1], c[2]));
        if (chroma > best_chroma) {
            best_chroma = chroma;
            best = lround(c[0] * 255) << 16 | lround(c[1] * 255) << 8 | lround(c[2] * 255);
        }
    }
    return best;
}

void palette_pads_add(Node *page, const Plan *plan, const char *look, Rect rect, int columns,
                      int rows)
{
    const Param *choice = plan_palettes(plan, look);
    int room = columns * rows;
    int count = (int)choice->choices->len;
    if (count > room) {
        count = room - 1;
        widget_for(page, (Face){rect_cell(rect, columns, rows, count), COLOR_PLAIN, "next"},
                   plan_find(plan, look, "palette/next"));
    }
    for (int i = 0; i < count; i++) {
        const char *name = choice->choices->pdata[i];
        g_autofree char *caption = caption_of(name);
        Rect cell = rect_cell(rect, columns, rows, i);
        Face face = {cell, palette_color(plan, look, name),
                     cell.width >= NARROWEST_NAMED_PAD ? caption : NULL};
        widget_pad(page, face, choice->spec.address, name);
    }
}
