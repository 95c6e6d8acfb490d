#include "control/layout/pages.h"

static void add_setting(Node *page, Face face, const void *item)
{
    const Param *param = item;
    g_autofree char *caption = caption_of(param->spec.address + 1);
    widget_for(page, (Face){face.box, face.color, caption}, param);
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
    Node *page = node_add_page(pager, "SHOW");
    Node *tabs = node_add_pager(page, box_inset(node_inside(page), 2 * GAP), "show", COLOR_PLAIN);
    int columns = plan->is_phone ? 2 : 4;
    g_autoptr(GPtrArray) settings = list_settings(plan->registry);
    section_add(tabs, &(Section){"Settings", settings, columns, COLOR_TEMPO, add_setting});
    section_add(tabs, &(Section){"Words", plan->words, columns, COLOR_WORD, word_pads_add});
    section_add(tabs, &(Section){"Patches", plan->patches, columns, COLOR_PATCH, patch_pad_add});
}
