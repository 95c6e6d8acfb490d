#include "control/layout/pages.h"

enum { LINE = 20, LOOKS_SHOWN = 3 };

typedef struct {
    Node *page;
    const Plan *plan;
} Sheet;

typedef struct {
    const char *address, *caption;
    Rgb color;
} Key;

static const Param *param_at(const Sheet *sheet, const char *address)
{
    return registry_find(sheet->plan->registry, address);
}

static void add_key(const Sheet *sheet, Rect rect, Key key)
{
    widget_for(sheet->page, (Face){rect, key.color, key.caption}, param_at(sheet, key.address));
}

static void add_row(const Sheet *sheet, Rect row, const Key *keys, int count)
{
    for (int i = 0; i < count; i++)
        add_key(sheet, rect_cell(row, count, 1, i), keys[i]);
}

static void add_readout(const Sheet *sheet, Rect rect, Key key, int text_size)
{
    widget_readout(sheet->page, (Face){rect, key.color, key.caption}, param_at(sheet, key.address),
                   text_size);
}

static void add_gauge(const Sheet *sheet, Rect rect, Key key)
{
    Face face = {rect, key.color, key.caption};
    widget_heading(sheet->page, &face);
    add_readout(sheet, face.rect, (Key){key.address, "–", key.color},
                sheet->plan->is_phone ? 14 : 20);
}

static void add_status(const Sheet *sheet, Rect *rest)
{
    bool is_phone = sheet->plan->is_phone;
    int unit = is_phone ? 42 : 90;
    Rect row = rect_cut_top(rest, FINGER);
    add_gauge(sheet, rect_cut_right(&row, unit), (Key){"/status/fps", "fps", COLOR_TEXT});
    add_gauge(sheet, rect_cut_right(&row, unit), (Key){"/status/beat", "beat", COLOR_TEMPO});
    if (!is_phone)
        add_gauge(sheet, rect_cut_right(&row, 2 * unit),
                  (Key){"/status/patch", "patch", COLOR_PATCH});
    add_gauge(sheet, rect_cut_right(&row, 2 * unit), (Key){"/word/cue", "cued", COLOR_GO});
    add_readout(sheet, row, (Key){"/word", "Halation", COLOR_TEXT}, is_phone ? 26 : 36);
    add_readout(sheet, rect_cut_top(rest, LINE), (Key){"/status/error", "", COLOR_DANGER}, 13);
}

// The first of the items, on at most `rows` rows.
static void add_first(const Sheet *sheet, Rect rect, const Section *section, int rows)
{
    int count = MIN((int)section->items->len, section->columns * rows);
    if (count == 0)
        return;
    rows = MIN(rows, count);
    int columns = groups_of(count, rows);
    rows = groups_of(count, columns);
    for (int i = 0; i < count; i++)
        section->add(sheet->page, (Face){rect_cell(rect, columns, rows, i), section->color, NULL},
                     section->items->pdata[i]);
}

static void add_words(const Sheet *sheet, Rect rect)
{
    static const Key STEPS[] = {{"/word/prev", "PREV", COLOR_WORD},
                                {"/word/next", "NEXT", COLOR_WORD},
                                {"/word/go", "GO", COLOR_GO}};
    static const Key HITS[] = {{"/cycle/on", "CYCLE", COLOR_PLAIN},
                               {"/tempo/tap", "TAP", COLOR_TEMPO},
                               {"/disperse", "DISPERSE", COLOR_ACTION}};
    bool is_phone = sheet->plan->is_phone;
    int height = is_phone ? 56 : 96;
    add_row(sheet, rect_cut_bottom(&rect, height), HITS, G_N_ELEMENTS(HITS));
    add_row(sheet, rect_cut_bottom(&rect, height), STEPS, G_N_ELEMENTS(STEPS));
    Section words = {NULL, sheet->plan->words, is_phone ? 2 : 3, COLOR_WORD, word_pads_add};
    add_first(sheet, rect, &words, MAX((rect.height + GAP) / (FINGER + GAP), 1));
}

static void add_hands(const Sheet *sheet, Rect rect)
{
    static const Key SWITCHES[] = {{"/pointer/on", "POINTER", COLOR_PLAIN},
                                   {"/master/freeze", "FREEZE", COLOR_PATCH},
                                   {"/master/blackout", "BLACKOUT", COLOR_DANGER}};
    int width = sheet->plan->is_phone ? 56 : 72;
    add_row(sheet, rect_cut_bottom(&rect, width - 2 * GAP), SWITCHES, G_N_ELEMENTS(SWITCHES));
    add_key(sheet, rect_cut_right(&rect, width), (Key){"/master/level", "master", COLOR_DANGER});
    add_key(sheet, rect_cut_right(&rect, width),
            (Key){"/disperse/amount", "disperse", COLOR_ACTION});
    add_key(sheet, rect, (Key){"/pointer", "pointer", COLOR_WORD});
}

static void add_patches(const Sheet *sheet, Rect row)
{
    add_key(sheet, rect_cut_left(&row, FINGER), (Key){"/patch/prev", "<", COLOR_PATCH});
    add_key(sheet, rect_cut_right(&row, FINGER), (Key){"/patch/next", ">", COLOR_PATCH});
    Section patches = {NULL, sheet->plan->patches, row.width / 85, COLOR_PATCH, patch_pad_add};
    add_first(sheet, row, &patches, 1);
}

// A row for each of the first looks: a pad that shows it, and its palettes.
static void add_looks(const Sheet *sheet, Rect *rest, int height)
{
    const Plan *plan = sheet->plan;
    const GPtrArray *looks = param_at(sheet, "/look")->choices;
    for (int i = MIN((int)looks->len, LOOKS_SHOWN - plan->is_phone) - 1; i >= 0; i--) {
        const char *look = looks->pdata[i];
        Rect row = rect_cut_bottom(rest, height);
        Rect pad = rect_cut_left(&row, plan->is_phone ? 72 : 94);
        widget_pad(sheet->page, (Face){pad, COLOR_PLAIN, look}, "/look", look);
        if (plan_palettes(plan, look))
            palette_pads_add(sheet->page, plan, look, row, plan->is_phone ? 6 : 10, 1);
    }
}

void play_page_add(Node *pager, const Plan *plan)
{
    Sheet sheet = {node_add_page(pager, "PLAY"), plan};
    Rect rest = rect_inset(node_inside(sheet.page), 2 * GAP);
    int row_height = plan->is_phone ? FINGER : 58;
    add_status(&sheet, &rest);
    add_patches(&sheet, rect_cut_bottom(&rest, row_height));
    add_looks(&sheet, &rest, row_height);
    add_hands(&sheet, plan->is_phone ? rect_cut_bottom(&rest, 210) : rect_cut_right(&rest, 470));
    add_words(&sheet, rest);
}
