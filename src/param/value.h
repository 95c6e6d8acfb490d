// What a parameter holds.
#pragma once

#include "base/names.h"

enum { VALUE_NUMBERS = 16 };

// Numbers, a text or a list of texts. Copies are cheap: the strings are shared.
typedef struct {
    int count;
    double number[VALUE_NUMBERS];
    char *text;       // a GRefString, or NULL
    GPtrArray *texts; // or NULL
} Value;

static inline Value value_of_number(double number)
{
    return (Value){.count = 1, .number = {number}};
}

Value value_of_text(const char *text);
Value value_copy(const Value *value);
void value_clear(Value *value);
bool value_equal(const Value *a, const Value *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Value, value_clear)
