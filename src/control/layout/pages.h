// The layout's pages, and what they share.
#pragma once

#include "control/layout/widgets.h"
#include "param/registry.h"

// What a layout is made from, and for.
typedef struct {
    const Registry *registry;
    bool is_phone;
    GPtrArray *words, *patches; // names
} Plan;

// The controls of a show, with no tab to change.
void play_page_add(Node *pager, const Plan *plan);
// Every word and patch, and the settings that belong to no look.
void show_page_add(Node *pager, const Plan *plan);
void look_page_add(Node *pager, const Plan *plan, const char *look);
// The backdrop, the effect chain and the transition, and the inputs of the shaders now in them.
void effects_page_add(Node *pager, const Plan *plan);

// A grid of like things, on as many tabs as they need.
typedef struct {
    const char *title;
    const GPtrArray *items;
    int columns;
    Rgb color;
    void (*add)(Node *page, Face face, const void *item);
} Section;

void section_add(Node *pager, const Section *section);

// Items for a section.
void word_pads_add(Node *page, Face face, const void *word);
void patch_pad_add(Node *page, Face face, const void *name);

// The look's palettes as pads in their own colours, as many as the grid holds.
void palette_pads_add(Node *page, const Plan *plan, const char *look, Rect rect, int columns,
                      int rows);
// The parameter at `/look/name`, or NULL.
const Param *plan_find(const Plan *plan, const char *look, const char *name);
// The choice among the look's palettes, or NULL if it has none.
const Param *plan_palettes(const Plan *plan, const char *look);
