#include "base/names.h"

#include "base/nearest.h"

#include <string.h>

GPtrArray *names_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

int names_find(const GPtrArray *names, const char *name)
{
    for (unsigned i = 0; i < names->len; i++) {
        if (g_ascii_strcasecmp(names->pdata[i], name) == 0)
            return (int)i;
    }
    return -1;
}

bool names_equal(const GPtrArray *a, const GPtrArray *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->len != b->len)
        return false;
    for (unsigned i = 0; i < a->len; i++) {
        if (strcmp(a->pdata[i], b->pdata[i]) != 0)
            return false;
    }
    return true;
}

void names_merge(GPtrArray *names, const GPtrArray *more)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < names->len; i++)
        g_hash_table_add(known, g_ascii_strdown(names->pdata[i], -1));
    for (unsigned i = 0; i < more->len; i++) {
        if (g_hash_table_add(known, g_ascii_strdown(more->pdata[i], -1)))
            g_ptr_array_add(names, g_strdup(more->pdata[i]));
    }
}

bool names_check(const GPtrArray *names, const GPtrArray *known, GError **error)
{
    for (unsigned i = 0; i < names->len; i++) {
        if (names_find(known, names->pdata[i]) < 0)
            return nearest_fail(names->pdata[i], known, error);
    }
    return true;
}
