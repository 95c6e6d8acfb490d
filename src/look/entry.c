#include "look/entry.h"

#include "base/file.h"
#include "param/param.h"

#include <string.h>

enum { LIST_FILE_LIMIT = 8 * 1024 * 1024 };
static const char BETWEEN[] = " \t,;|";

// If `text` starts with "key=" or "key:", in any case and spacing, returns what follows.
static const char *after_key(const char *text, const char *key)
{
    text += strspn(text, BETWEEN);
    if (g_ascii_strncasecmp(text, key, strlen(key)) != 0)
        return NULL;
    text += strlen(key);
    text += strspn(text, " \t");
    return *text == '=' || *text == ':' ? text + 1 + strspn(text + 1, " \t") : NULL;
}

// With a point or a decimal comma.
static double parse_number(const char **text)
{
    g_autofree char *digits = g_strndup(*text, strspn(*text, "0123456789.,"));
    char *end = NULL;
    double number = g_ascii_strtod(g_strdelimit(digits, ",", '.'), &end);
    *text += end - digits;
    return number;
}

// Returns what follows the hold, or NULL if it is not one.
static const char *parse_hold(const char *text, Entry *entry)
{
    // A name comes before those that it starts with.
    static const struct {
        const char *name;
        double scale;
        bool in_beats;
    } UNITS[] = {{"beats", 1, true},   {"beat", 1, true},    {"bars", 4, true},
                 {"bar", 4, true},     {"b", 1, true},       {"seconds", 1, false},
                 {"second", 1, false}, {"secs", 1, false},   {"sec", 1, false},
                 {"s", 1, false},      {"ms", 0.001, false}, {"", 1, false}};
    double number = parse_number(&text);
    const char *unit = text + strspn(text, " ");
    size_t i = 0;
    while (g_ascii_strncasecmp(unit, UNITS[i].name, strlen(UNITS[i].name)) != 0)
        i++;
    entry->hold = number * UNITS[i].scale;
    entry->hold_in_beats = UNITS[i].in_beats;
    return entry->hold >= 0.01 && entry->hold <= 3600 ? unit + strlen(UNITS[i].name) : NULL;
}

static bool parse_options(const char *options, Entry *entry, GError **error)
{
    for (const char *rest = options; rest[strspn(rest, BETWEEN)];) {
        const char *palette = after_key(rest, "palette");
        const char *hold = after_key(rest, "hold");
        if (palette && strcspn(palette, BETWEEN) > 0) {
            rest = palette + strcspn(palette, BETWEEN);
            g_free(entry->palette);
            entry->palette = g_ascii_strdown(palette, rest - palette);
        } else if (!hold || !(rest = parse_hold(hold, entry))) {
            return error_set(error,
                             "cannot read \"|%s\"; write it as | palette=jade hold=1.5s, "
                             "or hold=4beats",
                             options);
        }
    }
    return true;
}

bool entry_parse(const char *line, Entry *entry, GError **error)
{
    *entry = (Entry){0};
    if (strnlen(line, TEXT_LIMIT + 1) > TEXT_LIMIT)
        return error_set(error, "the text is over the limit of %d bytes", TEXT_LIMIT);
    const char *bar = strchr(line, '|');
    while (bar && !after_key(bar + 1, "palette") && !after_key(bar + 1, "hold"))
        bar = strchr(bar + 1, '|');
    if (!bar) {
        *entry = (Entry){.text = g_strdup(line)};
        return entry_check_word(entry->text, error);
    }
    *entry = (Entry){.text = g_strchomp(g_strndup(line, bar - line))};
    return entry_check_word(entry->text, error) && parse_options(bar + 1, entry, error);
}

void entry_clear(Entry *entry)
{
    g_clear_pointer(&entry->text, g_free);
    g_clear_pointer(&entry->palette, g_free);
}

bool entry_check(const char *line, GError **error)
{
    g_auto(Entry) entry = {0};
    return entry_parse(line, &entry, error);
}

bool entry_check_word(const char *text, GError **error)
{
    return g_utf8_strlen(text, -1) <= WORD_LIMIT ||
           error_set(error, "a word is limited to %d characters", WORD_LIMIT);
}

// Also of no-break spaces, which come along when a line-up is pasted from a page.
static char *trimmed(const char *start, const char *end)
{
    while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(start, end - start);
}

GPtrArray *entries_read(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, LIST_FILE_LIMIT, error);
    if (!text)
        return NULL;
    g_autoptr(GPtrArray) entries = names_new();
    const char *end = text;
    for (int number = 1; *end; number++) {
        const char *start = end + (number > 1);
        end = start + strcspn(start, "\n");
        g_autofree char *line = trimmed(start, end);
        if (!*line)
            continue;
        if (!entry_check(line, error) ||
            (entries->len >= TEXTS_LIMIT &&
             !error_set(error, "the list is over the limit of %d entries", TEXTS_LIMIT))) {
            g_prefix_error(error, "%s:%d: ", path, number);
            return NULL;
        }
        g_ptr_array_add(entries, g_steal_pointer(&line));
    }
    if (entries->len == 0) {
        error_format(error, "%s:1: the list has no words", path);
        return NULL;
    }
    return g_steal_pointer(&entries);
}
