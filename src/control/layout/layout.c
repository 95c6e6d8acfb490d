#include "control/layout/layout.h"

#include "control/layout/pages.h"
#include "control/layout/tosc.h"
#include "look/entry.h"

// A list may have 100,000 entries, and nobody pages through those with a finger.
enum { PADS_LIMIT = 64 };

static const Rect SCREENS[] = {
    [LAYOUT_TABLET] = {0, 0, 1024, 768}, [LAYOUT_PHONE] = {0, 0, 390, 780}};

static GPtrArray *first_texts(const Registry *registry, const char *address)
{
    const Param *list = registry_find(registry, address);
    GPtrArray *texts = names_new();
    for (unsigned i = 0; i < MIN(list->value.texts->len, PADS_LIMIT); i++)
        g_ptr_array_add(texts, g_strdup(list->value.texts->pdata[i]));
    return texts;
}

static GPtrArray *first_words(const Registry *registry)
{
    g_autoptr(GPtrArray) entries = first_texts(registry, "/status/words");
    GPtrArray *words = names_new();
    for (unsigned i = 0; i < entries->len; i++) {
        g_auto(Entry) entry = {0};
        if (entry_parse(entries->pdata[i], &entry, NULL))
            g_ptr_array_add(words, g_steal_pointer(&entry.text));
    }
    return words;
}

GBytes *layout_build(const Registry *registry, LayoutSize size)
{
    g_autoptr(GPtrArray) words = first_words(registry);
    g_autoptr(GPtrArray) patches = first_texts(registry, "/status/patches");
    Plan plan = {registry, size == LAYOUT_PHONE, words, patches};

    g_autoptr(Node) root =
        node_new(&(Node){NODE_GROUP, SCREENS[size], COLOR_BACKDROP, .name = "halation"});
    Node *pager = node_add_pager(root, node_inside(root), "pages", COLOR_WORD);
    play_page_add(pager, &plan);
    const GPtrArray *looks = registry_find(registry, "/look")->choices;
    for (unsigned i = 0; i < looks->len; i++) {
        if (plan_find(&plan, looks->pdata[i], "hold_ms")) // an on-demand look has no addresses yet
            look_page_add(pager, &plan, looks->pdata[i]);
    }
    effects_page_add(pager, &plan);
    show_page_add(pager, &plan);
    return tosc_encode(root);
}
