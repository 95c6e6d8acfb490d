#include "base/json_tree.h"

#include <string.h>

// Each object that has been searched, to a table of its children by their keys in lower case.
JsonIndex *json_index_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
}

static GHashTable *children_of(JsonIndex *index, const cJSON *object)
{
    GHashTable *children = g_hash_table_lookup(index, object);
    if (children)
        return children;
    children = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (cJSON *child = object->child; child; child = child->next)
        g_hash_table_insert(children, g_ascii_strdown(child->string, -1), child);
    g_hash_table_insert(index, (void *)object, children);
    return children;
}

// Here and below, `index` may be NULL.
static cJSON *find(JsonIndex *index, const cJSON *object, const char *key)
{
    if (!index)
        return cJSON_GetObjectItem(object, key);
    g_autofree char *lower = g_ascii_strdown(key, -1);
    return g_hash_table_lookup(children_of(index, object), lower);
}

static cJSON *add(JsonIndex *index, cJSON *object, const char *key, cJSON *node)
{
    if (index)
        g_hash_table_insert(children_of(index, object), g_ascii_strdown(key, -1), node);
    cJSON_AddItemToObject(object, key, node);
    return node;
}

void json_index_put(JsonIndex *index, cJSON *root, const char *branch, const char *key, cJSON *node)
{
    cJSON *object = root;
    while (*branch) {
        g_autofree char *name = g_strndup(branch + 1, strcspn(branch + 1, "/"));
        cJSON *inner = find(index, object, name);
        if (inner && !cJSON_IsObject(inner))
            break; // a value has that name, so the rest of the branch joins the key: "word/cue"
        object = inner ? inner : add(index, object, name, cJSON_CreateObject());
        branch += 1 + strlen(name);
    }
    g_autofree char *name = *branch ? g_strconcat(branch + 1, "/", key, NULL) : g_strdup(key);
    if (find(index, object, name))
        cJSON_Delete(node);
    else
        add(index, object, name, node);
}

void json_tree_put(cJSON *root, const char *branch, const char *key, cJSON *node)
{
    json_index_put(NULL, root, branch, key, node);
}

void json_tree_fill(cJSON *tree, const cJSON *more)
{
    g_autoptr(JsonIndex) index = json_index_new();
    for (const cJSON *node = more->child; node; node = node->next) {
        cJSON *same = find(index, tree, node->string);
        if (!same)
            add(index, tree, node->string, cJSON_Duplicate(node, true));
        else if (cJSON_IsObject(same) && cJSON_IsObject(node))
            json_tree_fill(same, node);
    }
}

void json_tree_subtract(cJSON *tree, const cJSON *other)
{
    g_autoptr(JsonIndex) index = json_index_new();
    for (cJSON *node = tree->child, *next = NULL; node; node = next) {
        next = node->next;
        const cJSON *same = find(index, other, node->string);
        bool are_objects = cJSON_IsObject(same) && cJSON_IsObject(node);
        if (are_objects)
            json_tree_subtract(node, same);
        if (same && (!are_objects || !node->child))
            cJSON_Delete(cJSON_DetachItemViaPointer(tree, node));
    }
}
