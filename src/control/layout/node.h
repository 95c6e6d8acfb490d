// A TouchOSC control, and the tree of them that makes a layout.
#pragma once

#include "control/layout/rect.h"

#include <glib.h>
#include <stdbool.h>

enum { TAB_BAR_HEIGHT = 40 };

typedef enum { NODE_GROUP, NODE_PAGER, NODE_LABEL, NODE_BUTTON, NODE_FADER, NODE_XY } NodeType;

// As 0xRRGGBB.
typedef guint32 Rgb;

typedef struct {
    NodeType type;
    Rect frame;
    Rgb color; // of a label, its text's
    const char *name;

    const char *address;  // or NULL
    const char *argument; // a text that a button sends when pressed, in place of its position
    int repeats;          // how many more times a fader sends its position in one message
    bool listens;         // takes feedback
    double position[2];

    bool toggles;     // a button
    const char *text; // a label's words, or a page's tab
    int text_size;
    bool is_flush_left;
    bool shows_number; // a label that hears a number, not a text

    GPtrArray *children;
} Node;

// Copies `model` and its strings.
Node *node_new(const Node *model);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

// Adds a copy of `model`, which the parent owns.
Node *node_add(Node *parent, const Node *model);
Node *node_add_pager(Node *parent, Rect frame, const char *name, Rgb color);
Node *node_add_page(Node *pager, const char *title);

// The room for its children.
Rect node_inside(const Node *node);
