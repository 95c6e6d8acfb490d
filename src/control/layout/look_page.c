#include "control/layout/pages.h"

#include <string.h>

// A look does not say which of its parameters are for playing, but their names tell a good deal.
typedef enum {
    RANK_IN_PALETTE, // its author varies it already
    RANK_ONE_WORD,   // such as grain
    RANK_ELDEST,     // the first with its first word, such as warp_amp
    RANK_DETAIL,     // such as warp_max_speed
    RANK_NUMBERED,   // such as kernel_3
    RANK_COLOR,
    RANKS,
} Rank;

// What follows the look's name in the address.
static const char *name_of(const Param *param)
{
    return strchr(param->spec.address + 1, '/') + 1;
}

static bool is_in_palette(const Plan *plan, const char *look, const Param *param)
{
    const Param *palettes = plan_palettes(plan, look);
    if (!palettes)
        return false;
    g_autofree char *field =
        g_strdup_printf("palettes/%s/%s", (char *)palettes->choices->pdata[0], name_of(param));
    return plan_find(plan, look, field) != NULL;
}

// `families` gathers the first words that have been seen.
static Rank rank_of(const Plan *plan, const char *look, const Param *param, GHashTable *families)
{
    const char *name = name_of(param);
    size_t first_word = strcspn(name, "_/");
    if (param->spec.type == PARAM_COLOR)
        return RANK_COLOR;
    if (is_in_palette(plan, look, param))
        return RANK_IN_PALETTE;
    if (strpbrk(name, "0123456789"))
        return RANK_NUMBERED;
    bool is_eldest = g_hash_table_add(families, g_strndup(name, first_word));
    return !name[first_word] ? RANK_ONE_WORD : is_eldest ? RANK_ELDEST : RANK_DETAIL;
}

static bool has_own_cell(const Plan *plan, const char *look, const Param *param)
{
    const Param *palettes = plan_palettes(plan, look);
    const char *name = name_of(param);
    return widget_suits(param) && param != palettes && !g_str_has_prefix(name, "palette/") &&
           !g_str_has_prefix(name, "palettes/");
}

static void sort_by_rank(const Plan *plan, const char *look, GPtrArray *ranked[static RANKS])
{
    g_autofree char *lower = g_ascii_strdown(look, -1);
    g_autofree char *prefix = g_strdup_printf("/%s/", lower);
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_PARAM (param, plan->registry->params) {
        if (g_str_has_prefix(param->spec.address, prefix) && has_own_cell(plan, look, param))
            g_ptr_array_add(ranked[rank_of(plan, look, param, families)], param);
    }
}

static void add_param(Node *page, Face face, const void *param)
{
    g_autofree char *caption = caption_of(name_of(param));
    widget_for(page, (Face){face.rect, face.color, caption}, param);
}

static void add_sections(Node *tabs, const Plan *plan, const char *look)
{
    GPtrArray *ranked[RANKS];
    for (int i = 0; i < RANKS; i++)
        ranked[i] = g_ptr_array_new();
    sort_by_rank(plan, look, ranked);
    g_autoptr(GPtrArray) playable = g_ptr_array_new();
    for (int i = 0; i <= RANK_ELDEST; i++)
        g_ptr_array_extend(playable, ranked[i], NULL, NULL);

    int columns = plan->is_phone ? 2 : 4;
    const Section sections[] = {
        {"Main", playable, columns, COLOR_WORD, add_param},
        {"Colour", ranked[RANK_COLOR], columns / 2, COLOR_PLAIN, add_param},
        {"Detail", ranked[RANK_DETAIL], columns, COLOR_PATCH, add_param},
        {"Fine", ranked[RANK_NUMBERED], columns, COLOR_PLAIN, add_param},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        section_add(tabs, &sections[i]);
    for (int i = 0; i < RANKS; i++)
        g_ptr_array_unref(ranked[i]);
}

static void add_header(Node *page, const Plan *plan, const char *look, Rect *rest)
{
    int width = plan->is_phone ? 96 : 2 * 96;
    g_autofree char *branch = g_strconcat("/", look, NULL);
    Rect row = rect_cut_top(rest, FINGER);
    widget_pad(page, (Face){rect_cut_left(&row, width), COLOR_GO, "SHOW"}, "/look", look);
    widget_pad(page, (Face){rect_cut_right(&row, width), COLOR_DANGER, "RESET"}, "/reset", branch);

    const Param *palettes = plan_palettes(plan, look);
    if (!palettes)
        return;
    widget_readout(page, (Face){rect_inset(row, GAP), COLOR_TEXT, "palette"}, palettes, 16);
    int columns = plan->is_phone ? 5 : 10;
    int rows = MIN(groups_of((int)palettes->choices->len, columns), 2);
    palette_pads_add(page, plan, look, rect_cut_top(rest, rows * (FINGER + GAP) - GAP), columns,
                     rows);
}

void look_page_add(Node *pager, const Plan *plan, const char *look)
{
    g_autofree char *title = g_ascii_strup(look, -1);
    Node *page = node_add_page(pager, title);
    Rect rest = rect_inset(node_inside(page), 2 * GAP);
    add_header(page, plan, look, &rest);
    add_sections(node_add_pager(page, rest, look, COLOR_PLAIN), plan, look);
}
