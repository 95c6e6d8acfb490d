#include "show/library.h"

static void holding_free(void *holding)
{
    look_unref(((Holding *)holding)->look);
    g_free(holding);
}

void library_init(Library *library)
{
    library->holdings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, holding_free);
    for (int kind = 0; kind < LOOK_KINDS; kind++)
        library->names[kind] = g_ptr_array_new();
}

void library_clear(Library *library)
{
    g_hash_table_unref(library->holdings);
    for (int kind = 0; kind < LOOK_KINDS; kind++)
        g_ptr_array_unref(library->names[kind]);
}

bool library_put(Library *library, Look *look, bool is_ready)
{
    // Interned, so that a list of hundreds is copied as one block.
    char *name = (char *)g_intern_string(look->name);
    const Holding *old = library_find(library, name);
    bool is_new_to_kind = !old || old->look->kind != look->kind;
    if (old && is_new_to_kind)
        g_ptr_array_remove(library->names[old->look->kind], name);
    if (is_new_to_kind)
        g_ptr_array_add(library->names[look->kind], name);
    Holding holding = {look_ref(look), is_ready};
    g_hash_table_insert(library->holdings, name, g_memdup2(&holding, sizeof holding));
    return is_new_to_kind;
}

const Holding *library_find(const Library *library, const char *name)
{
    return g_hash_table_lookup(library->holdings, name);
}

GPtrArray *library_choices(const Library *library, LookKind kind, bool may_be_empty)
{
    GPtrArray *choices = g_ptr_array_copy(library->names[kind], NULL, NULL);
    if (may_be_empty)
        g_ptr_array_insert(choices, 0, NO_SHADER);
    return choices;
}
