#include "param/value.h"

Value value_of_text(const char *text)
{
    return (Value){.text = g_ref_string_new(text)};
}

Value value_copy(const Value *value)
{
    if (value->text)
        g_ref_string_acquire(value->text);
    if (value->texts)
        g_ptr_array_ref(value->texts);
    return *value;
}

void value_clear(Value *value)
{
    g_clear_pointer(&value->text, g_ref_string_release);
    g_clear_pointer(&value->texts, g_ptr_array_unref);
    value->count = 0;
}

bool value_equal(const Value *a, const Value *b)
{
    if (a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++) {
        if (a->number[i] != b->number[i])
            return false;
    }
    return g_strcmp0(a->text, b->text) == 0 && names_equal(a->texts, b->texts);
}
