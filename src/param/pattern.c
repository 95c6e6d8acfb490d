#include "param/pattern.h"

#include <string.h>

// Whether the pattern so far can have led to each place in the address, its end included.
typedef bool Reach[PATTERN_ADDRESS_LIMIT + 1];

// `list` runs from after the [ to the ] at `end`.
static bool list_has(const char *list, const char *end, char letter)
{
    bool is_negated = *list == '!';
    for (const char *c = list + is_negated; c < end; c++) {
        char first = *c;
        c += c[1] == '-' && c + 2 < end ? 2 : 0;
        if (letter == first || letter == *c || (letter > first && letter < *c))
            return !is_negated;
    }
    return is_negated;
}

// The next three mark how much of `rest`, from its start, one element of the pattern can take.
static void take_alternatives(const char *list, const char *end, const char *rest, bool *taken)
{
    for (size_t length = 0; list <= end; list += length + 1) {
        length = strcspn(list, ",}");
        if (strncmp(rest, list, length) == 0)
            taken[length] = true;
    }
}

static void take_whole_parts(const char *rest, bool *taken)
{
    for (size_t i = 0; *rest == '/' && rest[i]; i++)
        taken[i] |= rest[i] == '/';
}

// `end` is the element's last character.
static void take(const char *element, const char *end, const char *rest, bool *taken)
{
    bool is_in_part = *rest && *rest != '/';
    if (*element == '*')
        memset(taken, true, strcspn(rest, "/") + 1);
    else if (*element == '/' && element[1] == '/')
        take_whole_parts(rest, taken);
    else if (*element == '{')
        take_alternatives(element + 1, end, rest, taken);
    else if (*element == '['   ? is_in_part && list_has(element + 1, end, *rest)
             : *element == '?' ? is_in_part
                               : *element == *rest)
        taken[1] = true;
}

// NULL if a bracket is not closed within its part.
static const char *end_of(const char *element)
{
    if (*element == '/' && element[1] == '/') // the last slash of the run is an element apart
        return element + strspn(element, "/") - 2;
    if (*element != '[' && *element != '{')
        return element;
    const char *end = element + strcspn(element, *element == '[' ? "]/" : "}/");
    return *end && *end != '/' ? end : NULL;
}

bool pattern_matches(const char *pattern, const char *address)
{
    size_t length = strlen(address);
    if (length > PATTERN_ADDRESS_LIMIT)
        return false;
    Reach reach = {true};
    for (const char *end = NULL; *pattern; pattern = end + 1) {
        end = end_of(pattern);
        if (!end || !memchr(reach, true, length + 1))
            return false;
        // From the back, so that what one element has reached is not taken further by the same.
        for (size_t at = length + 1; at-- > 0;) {
            if (!reach[at])
                continue;
            reach[at] = false;
            take(pattern, end, address + at, reach + at);
        }
    }
    return reach[length];
}
