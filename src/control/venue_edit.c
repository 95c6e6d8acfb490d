#include "control/venue_edit.h"

void venue_edit_put(cJSON *object, const char *name, cJSON *node)
{
    if (cJSON_GetObjectItem(object, name))
        cJSON_ReplaceItemInObject(object, name, node);
    else
        cJSON_AddItemToObject(object, name, node);
}

static bool is_same_entry(const cJSON *a, const cJSON *b, const char *key)
{
    return key ? cJSON_Compare(cJSON_GetObjectItem(a, key), cJSON_GetObjectItem(b, key), true)
               : cJSON_Compare(a, b, true);
}

static bool has_entry(const cJSON *list, const cJSON *entry, const char *key)
{
    for (const cJSON *other = list ? list->child : NULL; other; other = other->next) {
        if (is_same_entry(other, entry, key))
            return true;
    }
    return false;
}

// `replacement` takes the place of the first match, or else goes last. It may be NULL.
static void replace_entry(cJSON *list, const cJSON *entry, const char *key, cJSON *replacement)
{
    for (cJSON *other = list->child, *next = NULL; other; other = next) {
        next = other->next;
        if (!is_same_entry(other, entry, key))
            continue;
        if (replacement)
            cJSON_ReplaceItemViaPointer(list, other, g_steal_pointer(&replacement));
        else
            cJSON_Delete(cJSON_DetachItemViaPointer(list, other));
    }
    if (replacement)
        cJSON_AddItemToArray(list, replacement);
}

static void edit_list(cJSON *list, const cJSON *before, const cJSON *after, const char *key)
{
    for (const cJSON *entry = before ? before->child : NULL; entry; entry = entry->next) {
        if (!has_entry(after, entry, key))
            replace_entry(list, entry, key, NULL);
    }
    for (const cJSON *entry = after->child; entry; entry = entry->next) {
        if (!has_entry(before, entry, NULL))
            replace_entry(list, entry, key, cJSON_Duplicate(entry, true));
    }
}

static void edit_object(cJSON *object, const cJSON *before, const cJSON *after)
{
    for (const cJSON *member = after->child; member; member = member->next) {
        if (!cJSON_Compare(member, cJSON_GetObjectItem(before, member->string), true))
            venue_edit_put(object, member->string, cJSON_Duplicate(member, true));
    }
}

void venue_edit_apply(const VenueEdit *edit, cJSON *tree)
{
    for (const cJSON *after = edit->after->child; after; after = after->next) {
        const char *name = after->string;
        const cJSON *before = cJSON_GetObjectItem(edit->before, name);
        if (cJSON_Compare(before, after, true))
            continue;
        bool is_list = cJSON_IsArray(after);
        cJSON *section = cJSON_GetObjectItem(tree, name);
        if (is_list ? !cJSON_IsArray(section) : !cJSON_IsObject(section)) {
            section = is_list ? cJSON_CreateArray() : cJSON_CreateObject();
            venue_edit_put(tree, name, section);
        }
        if (is_list)
            edit_list(section, before, after, json_text_at(edit->keys, name, NULL));
        else
            edit_object(section, before, after);
    }
}
