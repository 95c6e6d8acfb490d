#include "base/json.h"

#include "base/file.h"
#include "base/nearest.h"

#include <math.h>
#include <string.h>

enum { DEPTH_LIMIT = 32, TOKEN_LIMIT = 500000 };

typedef struct {
    int line, column;
} Place;

// cJSON keeps no positions and reads no comments. So one pass over the text blanks what it cannot
// read, and notes where each key and value starts: the order in which a walk of the tree meets
// them.
typedef struct {
    char *cursor;
    Place place;
    GArray *starts; // of Place
    unsigned used;
    const char *path;
} Scan;

static void step(Scan *scan)
{
    if (*scan->cursor++ == '\n')
        scan->place = (Place){scan->place.line + 1, 1};
    else if ((*scan->cursor & 0xC0) != 0x80)
        scan->place.column++;
}

static bool fail_at(const Scan *scan, Place place, const char *cause, GError **error)
{
    return error_set(error, "%s:%d:%d: %s", scan->path, place.line, place.column, cause);
}

static void blank_until(Scan *scan, const char *end)
{
    while (scan->cursor < end) {
        if (*scan->cursor != '\n')
            *scan->cursor = ' ';
        step(scan);
    }
}

// Also the no-break and zero-width spaces that come along when text is pasted from a page.
static bool is_space(const char *text)
{
    gunichar letter = g_utf8_get_char_validated(text, -1);
    return g_unichar_isspace(letter) || letter == '\v' || letter == 0x200B || letter == 0xFEFF;
}

static bool blank_comment(Scan *scan, GError **error)
{
    bool is_block = scan->cursor[1] == '*';
    const char *end =
        is_block ? strstr(scan->cursor + 2, "*/") : scan->cursor + strcspn(scan->cursor, "\n");
    if (!end)
        return fail_at(scan, scan->place, "this comment is never closed", error);
    blank_until(scan, end + (is_block ? 2 : 0));
    return true;
}

// cJSON reads a \u without four hex digits, as in "C:\users", as the end of the text.
static const char *fault_in_escape(const char *escape)
{
    if (strncmp(escape, "\\u0000", 6) == 0)
        return "text cannot hold \\u0000";
    bool is_known = escape[1] == 'u' ? strspn(escape + 2, "0123456789abcdefABCDEF") >= 4
                                     : escape[1] && strchr("\"\\/bfnrt", escape[1]);
    return is_known ? NULL : "write a backslash as \\\\";
}

static bool skip_string(Scan *scan, GError **error)
{
    Place start = scan->place;
    for (step(scan); *scan->cursor != '"'; step(scan)) {
        if (!*scan->cursor || *scan->cursor == '\n')
            return fail_at(scan, start, "this text has no closing quote", error);
        if (*scan->cursor == '\\') {
            const char *fault = fault_in_escape(scan->cursor);
            if (fault)
                return fail_at(scan, scan->place, fault, error);
            step(scan);
        }
    }
    step(scan);
    return true;
}

static bool skip_bare_word(Scan *scan, GError **error)
{
    size_t length = 1;
    while (!strchr(",:[]{}\"/", scan->cursor[length]) && !is_space(scan->cursor + length))
        length++;
    g_autofree char *word = g_strndup(scan->cursor, length);
    g_autoptr(cJSON) value = cJSON_ParseWithOpts(word, NULL, true);
    if (!value) {
        g_autofree char *cause = g_strdup_printf(
            "%.100s is not a JSON value; text goes in straight double quotes", word);
        return fail_at(scan, scan->place, cause, error);
    }
    if (isinf(value->valuedouble))
        return fail_at(scan, scan->place, "this number is too large", error);
    while (length--)
        step(scan);
    return true;
}

static bool scan_text(Scan *scan, GError **error)
{
    int depth = 0;
    char *last = NULL; // the start of the token before this one
    while (*scan->cursor) {
        char *token = scan->cursor;
        if (is_space(token)) {
            blank_until(scan, g_utf8_next_char(token));
            continue;
        }
        if (token[0] == '/' && (token[1] == '/' || token[1] == '*')) {
            if (!blank_comment(scan, error))
                return false;
            continue;
        }
        if (!strchr(",:]}", *token)) {
            if (last && depth > 0 && !strchr(",:[{", *last))
                return fail_at(scan, scan->place, "a comma or colon is missing before this", error);
            if (scan->starts->len >= TOKEN_LIMIT)
                return fail_at(scan, scan->place, "over the limit of 500000 keys and values",
                               error);
            g_array_append_val(scan->starts, scan->place);
        }
        if (strchr("]}", *token) && last && *last == ',')
            *last = ' ';
        depth += (strchr("[{", *token) != NULL) - (strchr("]}", *token) != NULL);
        if (depth > DEPTH_LIMIT)
            return fail_at(scan, scan->place, "nested deeper than the limit of 32 levels", error);

        last = token;
        if (strchr(",:[]{}", *token))
            step(scan);
        else if (!(*token == '"' ? skip_string : skip_bare_word)(scan, error))
            return false;
    }
    if (!last)
        return fail_at(scan, scan->place, "the file is empty", error);
    return depth <= 0 || fail_at(scan, scan->place, "a closing } or ] is missing", error);
}

static bool place_nodes(Json *json, const cJSON *node, Scan *scan, GError **error)
{
    const Place *place = &g_array_index(scan->starts, Place, scan->used);
    g_hash_table_insert(json->places, (void *)node, g_memdup2(place, sizeof *place));
    scan->used += node->string ? 2 : 1;
    if (!node->child)
        return true;

    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const cJSON *child = node->child; child; child = child->next) {
        if (!place_nodes(json, child, scan, error))
            return false;
        if (child->string && !g_hash_table_add(keys, g_ascii_strdown(child->string, -1)))
            return json_fail(json, child, error, "\"%s\" is given twice", child->string);
    }
    return true;
}

Json *json_parse(const char *text, const char *path, int first_line, GError **error)
{
    g_autofree char *plain = g_strdup(text);
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(Place));
    Scan scan = {.cursor = plain, .place = {first_line, 1}, .starts = starts, .path = path};
    if (!scan_text(&scan, error))
        return NULL;

    g_autoptr(Json) json = g_atomic_rc_box_new0(Json);
    json->path = g_strdup(path);
    json->text = g_strdup(text);
    json->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const char *stop = NULL;
    json->root = cJSON_ParseWithOpts(plain, &stop, true);
    if (!json->root) {
        // Columns are counted in the text as written, where comments still have their letters.
        scan = (Scan){.cursor = json->text, .place = {first_line, 1}, .path = path};
        while (scan.cursor - json->text < stop - plain && *scan.cursor)
            step(&scan);
        fail_at(&scan, scan.place, "not valid JSON here; check the commas and brackets", error);
        return NULL;
    }
    return place_nodes(json, json->root, &scan, error) ? g_steal_pointer(&json) : NULL;
}

Json *json_read(const char *path, size_t limit, GError **error)
{
    g_autofree char *text = file_read_text(path, limit, error);
    return text ? json_parse(text, path, 1, error) : NULL;
}

Json *json_ref(Json *json)
{
    return g_atomic_rc_box_acquire(json);
}

static void json_clear(void *data)
{
    Json *json = data;
    cJSON_Delete(json->root);
    g_free(json->path);
    g_free(json->text);
    g_hash_table_unref(json->places);
}

void json_unref(Json *json)
{
    g_atomic_rc_box_release_full(json, json_clear);
}

bool json_locate(const Json *json, const cJSON *node, GError **error)
{
    const Place *place = g_hash_table_lookup(json->places, node);
    g_prefix_error(error, "%s:%d:%d: ", json->path, place->line, place->column);
    return false;
}

bool json_check_keys(const Json *json, const cJSON *node, const char *const *known, GError **error)
{
    if (!cJSON_IsObject(node))
        return json_fail(json, node, error, "expected an object, in { }");
    for (const cJSON *child = node->child; child; child = child->next) {
        g_autofree char *key = g_ascii_strdown(child->string, -1);
        if (g_strv_contains(known, key))
            continue;
        Nearest nearest = {.wanted = key};
        for (const char *const *name = known; *name; name++)
            nearest_offer(&nearest, *name);
        return json_fail(json, child, error, "unknown key \"%s\"; did you mean \"%s\"?",
                         child->string, nearest.best);
    }
    return true;
}

char *json_print(const cJSON *node)
{
    // cJSON lays out with tabs, and escapes those inside strings.
    char *tabbed = cJSON_Print(node);
    GString *text = g_string_new(NULL);
    for (const char *c = tabbed; *c; c++) {
        if (*c == '\t')
            g_string_append(text, c[-1] == ':' ? " " : "  ");
        else
            g_string_append_c(text, *c);
    }
    cJSON_free(tabbed);
    return g_string_free(g_string_append_c(text, '\n'), false);
}

char *json_print_line(const cJSON *node)
{
    char *printed = cJSON_PrintUnformatted(node);
    char *line = g_strdup(printed);
    cJSON_free(printed);
    return line;
}

const char *json_text_at(const cJSON *object, const char *key, const char *otherwise)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : otherwise;
}
