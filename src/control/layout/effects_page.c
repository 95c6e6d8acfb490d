#include "control/layout/pages.h"

#include <string.h>

typedef struct {
    const Plan *plan;
    char branch[16]; // such as "fx/1"
} Strip;

static void add_control(Node *page, Face face, const Strip *strip, const char *name)
{
    const Param *param = plan_find(strip->plan, strip->branch, name);
    if (param)
        widget_for(page, face, param);
}

// A fader over hundreds of shaders would compile each that it passed, so they are stepped through.
static void add_strip(Node *page, Face face, const void *item)
{
    const Strip *strip = item;
    bool is_phone = strip->plan->is_phone;
    int key = is_phone ? FINGER : 2 * FINGER;
    Rect *row = &face.rect;
    add_control(page, (Face){rect_cut_right(row, key), COLOR_DANGER, is_phone ? "off" : "BYPASS"},
                strip, "bypass");
    add_control(page, (Face){rect_cut_right(row, row->width / 3), face.color, "mix"}, strip, "mix");
    add_control(page, (Face){rect_cut_right(row, key), COLOR_PLAIN, ">"}, strip, "shader/next");
    add_control(page, (Face){rect_cut_right(row, key), COLOR_PLAIN, "<"}, strip, "shader/prev");
    g_autofree char *caption = caption_of(strip->branch);
    face.caption = caption;
    widget_heading(page, &face);
    const Param *shader = plan_find(strip->plan, strip->branch, "shader");
    widget_readout(page, (Face){face.rect, COLOR_TEXT, param_text(shader)}, shader,
                   is_phone ? 12 : 20);
}

static void add_input(Node *page, Face face, const void *item)
{
    const Param *param = item;
    g_autofree char *caption = caption_of(strrchr(param->spec.address, '/') + 1);
    widget_for(page, (Face){face.rect, face.color, caption}, param);
}

static void add_inputs(Node *tabs, const Strip *strip)
{
    static const char *const ON_STRIP[] = {"/shader", "/shader/next", "/shader/prev",
                                           "/mix",    "/bypass",      NULL};
    g_autofree char *prefix = g_strconcat("/", strip->branch, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    FOR_EACH_PARAM (param, strip->plan->registry->params) {
        const char *rest = param->spec.address;
        if (address_strip(&rest, prefix) && !g_strv_contains(ON_STRIP, rest))
            g_ptr_array_add(inputs, param);
    }
    g_autofree char *title = caption_of(strip->branch);
    section_add(tabs,
                &(Section){title, inputs, strip->plan->is_phone ? 1 : 2, COLOR_WORD, add_input});
}

// A slot is a branch with a /shader/next.
static GPtrArray *list_strips(const Plan *plan)
{
    GPtrArray *strips = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_PARAM (param, plan->registry->params) {
        const char *address = param->spec.address + 1;
        const char *end = strstr(address, "/shader/next");
        if (end && param->spec.type == PARAM_TRIGGER) {
            Strip strip = {.plan = plan};
            g_snprintf(strip.branch, sizeof strip.branch, "%.*s", (int)(end - address), address);
            g_ptr_array_add(strips, g_memdup2(&strip, sizeof strip));
        }
    }
    return strips;
}

void effects_page_add(Node *pager, const Plan *plan)
{
    g_autoptr(GPtrArray) strips = list_strips(plan);
    Node *page = node_add_page(pager, "FX");
    Node *tabs = node_add_pager(page, rect_inset(node_inside(page), 2 * GAP), "fx", COLOR_PLAIN);
    section_add(tabs, &(Section){"Slots", strips, 1, COLOR_ACTION, add_strip});
    for (unsigned i = 0; i < strips->len; i++)
        add_inputs(tabs, strips->pdata[i]);
}
