#include "base/nearest.h"

#include <string.h>

enum { COMPARED_BYTES = 64, NAMES_LISTED = 16 };

static int edit_distance(const char *a, const char *b)
{
    int length_a = (int)strnlen(a, COMPARED_BYTES);
    int length_b = (int)strnlen(b, COMPARED_BYTES);
    int row[COMPARED_BYTES + 1];
    for (int j = 0; j <= length_b; j++)
        row[j] = j;
    for (int i = 0; i < length_a; i++) {
        int diagonal = row[0]++;
        char letter = g_ascii_tolower(a[i]);
        for (int j = 0; j < length_b; j++) {
            int replaced = diagonal + (letter != b[j]);
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], row[j + 1]) + 1);
        }
    }
    return row[length_b];
}

void nearest_offer(Nearest *nearest, const char *name)
{
    // "/warp_amp" is many edits from "/blur/warp_amp", but that is what was meant.
    int distance =
        g_str_has_suffix(name, nearest->wanted) ? 1 : edit_distance(nearest->wanted, name);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

bool nearest_fail(const char *wanted, const GPtrArray *names, GError **error)
{
    Nearest nearest = {.wanted = wanted};
    for (unsigned i = 0; i < names->len; i++)
        nearest_offer(&nearest, names->pdata[i]);
    if (nearest.best && nearest.distance <= MAX(2, (int)strlen(wanted) / 2))
        return error_set(error, "there is no \"%.100s\"; did you mean \"%s\"?", wanted,
                         nearest.best);
    // With nothing close, a guess would only mislead.
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(names->len, NAMES_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : ", only ", (char *)names->pdata[i]);
    return error_set(error, "there is no \"%.100s\"%s%s", wanted, list->str,
                     names->len > NAMES_LISTED ? " and more" : "");
}
