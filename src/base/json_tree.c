#include "base/json_tree.h"

#include <string.h>

void json_tree_put(cJSON *root, const char *branch, const char *key, cJSON *node)
{
    cJSON *object = root;
    while (*branch) {
        g_autofree char *name = g_strndup(branch + 1, strcspn(branch + 1, "/"));
        cJSON *inner = cJSON_GetObjectItem(object, name);
        if (inner && !cJSON_IsObject(inner))
            break; // a value has that name, so the rest of the branch joins the key: "word/cue"
        object = inner ? inner : cJSON_AddObjectToObject(object, name);
        branch += 1 + strlen(name);
    }
    g_autofree char *name = *branch ? g_strconcat(branch + 1, "/", key, NULL) : g_strdup(key);
    if (cJSON_GetObjectItem(object, name))
        cJSON_Delete(node);
    else
        cJSON_AddItemToObject(object, name, node);
}

void json_tree_fill(cJSON *tree, const cJSON *more)
{
    for (const cJSON *node = more->child; node; node = node->next) {
        cJSON *same = cJSON_GetObjectItem(tree, node->string);
        if (!same)
            cJSON_AddItemToObject(tree, node->string, cJSON_Duplicate(node, true));
        else if (cJSON_IsObject(same) && cJSON_IsObject(node))
            json_tree_fill(same, node);
    }
}

void json_tree_subtract(cJSON *tree, const cJSON *other)
{
    for (const cJSON *node = other->child; node; node = node->next) {
        cJSON *same = cJSON_GetObjectItem(tree, node->string);
        bool are_objects = cJSON_IsObject(same) && cJSON_IsObject(node);
        if (are_objects)
            json_tree_subtract(same, node);
        if (!are_objects || !same->child)
            cJSON_DeleteItemFromObject(tree, node->string);
    }
}
