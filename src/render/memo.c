#include "render/memo.h"

#include <string.h>

void memo_note(Memo *memo, const void *bytes, size_t size)
{
    if (!memo->next) {
        memo->last = g_byte_array_new();
        memo->next = g_byte_array_new();
    }
    g_byte_array_append(memo->next, bytes, size);
}

uint64_t memo_version(Memo *memo, uint64_t *counter)
{
    GByteArray *noted = memo->next;
    if (noted->len != memo->last->len || memcmp(noted->data, memo->last->data, noted->len) != 0)
        memo->version = ++*counter;
    memo->next = g_byte_array_set_size(memo->last, 0);
    memo->last = noted;
    return memo->version;
}

void memo_clear(Memo *memo)
{
    g_clear_pointer(&memo->last, g_byte_array_unref);
    g_clear_pointer(&memo->next, g_byte_array_unref);
}
