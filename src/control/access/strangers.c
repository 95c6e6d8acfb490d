#include "control/access/strangers.h"

static GHashTable *by_address(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void strangers_init(Strangers *strangers)
{
    *strangers = (Strangers){.listed = names_new(), .announced = by_address()};
    for (int kind = 0; kind < GUESS_KINDS; kind++)
        strangers->misses[kind] = by_address();
}

void strangers_clear(Strangers *strangers)
{
    g_ptr_array_unref(strangers->listed);
    g_hash_table_unref(strangers->announced);
    for (int kind = 0; kind < GUESS_KINDS; kind++)
        g_hash_table_unref(strangers->misses[kind]);
}

bool strangers_note(Strangers *strangers, const char *host)
{
    if (names_find(strangers->listed, host) >= 0)
        return false;
    if (strangers->listed->len == STRANGERS_LISTED)
        g_ptr_array_remove_index(strangers->listed, 0);
    g_ptr_array_add(strangers->listed, g_strdup(host));
    strangers->is_changed = true;
    return g_hash_table_size(strangers->announced) < STRANGERS_REMEMBERED &&
           g_hash_table_add(strangers->announced, g_strdup(host));
}

void strangers_forget(Strangers *strangers, const char *host)
{
    g_hash_table_remove(strangers->announced, host);
    int index = names_find(strangers->listed, host);
    if (index >= 0) {
        g_ptr_array_remove_index(strangers->listed, index);
        strangers->is_changed = true;
    }
}

GPtrArray *strangers_describe(const Strangers *strangers)
{
    GPtrArray *entries = names_new();
    for (unsigned i = 0; i < strangers->listed->len; i++)
        g_ptr_array_add(entries, g_strdup_printf("{\"address\":\"%s\"}",
                                                 (const char *)strangers->listed->pdata[i]));
    return entries;
}

static int count_misses(const Strangers *strangers, Guess kind, const char *host)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(strangers->misses[kind], host));
}

bool strangers_may_guess(const Strangers *strangers, Guess kind, const char *host)
{
    return count_misses(strangers, kind, host) < GUESS_LIMIT;
}

void strangers_count_miss(Strangers *strangers, Guess kind, const char *host)
{
    int count = count_misses(strangers, kind, host) + 1;
    g_hash_table_insert(strangers->misses[kind], g_strdup(host), GINT_TO_POINTER(count));
}

void strangers_forgive(Strangers *strangers)
{
    for (int kind = 0; kind < GUESS_KINDS; kind++)
        g_hash_table_remove_all(strangers->misses[kind]);
}
