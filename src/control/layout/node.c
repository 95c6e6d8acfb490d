#include "control/layout/node.h"

Node *node_new(const Node *model)
{
    Node *node = g_memdup2(model, sizeof *model);
    node->name = g_strdup(model->name);
    node->address = g_strdup(model->address);
    node->argument = g_strdup(model->argument);
    node->text = g_strdup(model->text);
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    return node;
}

void node_free(Node *node)
{
    g_free((char *)node->name);
    g_free((char *)node->address);
    g_free((char *)node->argument);
    g_free((char *)node->text);
    g_ptr_array_unref(node->children);
    g_free(node);
}

Node *node_add(Node *parent, const Node *model)
{
    Node *node = node_new(model);
    g_ptr_array_add(parent->children, node);
    return node;
}

Node *node_add_pager(Node *parent, Rect frame, const char *name, Rgb color)
{
    return node_add(parent, &(Node){NODE_PAGER, frame, color, .name = name});
}

Node *node_add_page(Node *pager, const char *title)
{
    Rect frame = {0, TAB_BAR_HEIGHT, pager->frame.width, pager->frame.height - TAB_BAR_HEIGHT};
    return node_add(pager, &(Node){NODE_GROUP, frame, pager->color, .name = title, .text = title});
}

Rect node_inside(const Node *node)
{
    return (Rect){0, 0, node->frame.width, node->frame.height};
}
