#include "control/layout/pages.h"

// A fader would never land on a whole number of beats.
static void add_beats(Node *page, Face face, const Param *param)
{
    static const char *const BEATS[] = {"0", "1", "2", "4", "8"};
    widget_heading(page, &face);
    for (int i = 0; i < (int)G_N_ELEMENTS(BEATS); i++) {
        Face pad = {rect_cell(face.rect, G_N_ELEMENTS(BEATS), 1, i), face.color, BEATS[i]};
        widget_pad(page, pad, param->spec.address, BEATS[i]);
    }
}

static void add_setting(Node *page, Face face, const void *item)
{
    static const char *const IN_BEATS[] = {"/cycle/beats", "/disperse/every", "/tempo/quantize",
                                           "/patch/fade", NULL};
    const Param *param = item;
    g_autofree char *caption = caption_of(param->spec.address + 1);
    face.caption = caption;
    if (g_strv_contains(IN_BEATS, param->spec.address))
        add_beats(page, face, param);
    else
        widget_for(page, face, param);
}

// Of the triggers, only those named: the rest are on the first page, or not for fingers.
static GPtrArray *list_settings(const Registry *registry)
{
    static const char *const BRANCHES[] = {"/text/", "/cycle/", "/disperse/", "/tempo/", "/patch/"};
    static const char *const TRIGGERS[] = {"/tempo/resync", "/tempo/half", "/tempo/double",
                                           "/patch/undo", NULL};
    GPtrArray *settings = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(BRANCHES); i++) {
        FOR_EACH_PARAM (param, registry->params) {
            const char *address = param->spec.address;
            if (g_str_has_prefix(address, BRANCHES[i]) && widget_suits(param) &&
                (param->spec.type != PARAM_TRIGGER || g_strv_contains(TRIGGERS, address)))
                g_ptr_array_add(settings, param);
        }
    }
    return settings;
}

void show_page_add(Node *pager, const Plan *plan)
{
    Node *page = node_add_page(pager, "SET");
    Node *tabs = node_add_pager(page, rect_inset(node_inside(page), 2 * GAP), "show", COLOR_PLAIN);
    int columns = plan->is_phone ? 2 : 4;
    g_autoptr(GPtrArray) settings = list_settings(plan->registry);
    section_add(tabs, &(Section){"Settings", settings, columns, COLOR_TEMPO, add_setting});
    section_add(tabs, &(Section){"Words", plan->words, columns, COLOR_WORD, word_pads_add});
    section_add(tabs, &(Section){"Patches", plan->patches, columns, COLOR_PATCH, patch_pad_add});
}
