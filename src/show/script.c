#include "show/script.h"

#include <string.h>

static void cue_clear(void *cue)
{
    command_unref(((Cue *)cue)->command);
}

static bool parse_line(const char *text, const char *path, int line, GArray *cues, GError **error)
{
    static const char *const KEYS[] = {"at", "address", "args", NULL};
    if (text[strspn(text, " \t")] == '[')
        return error_set(error, "%s:%d: a script is one { } a line, with no [ ] around them", path,
                         line);
    g_autoptr(Json) json = json_parse(text, path, line, error);
    if (!json || !json_check_keys(json, json->root, KEYS, error))
        return false;
    const cJSON *at = cJSON_GetObjectItem(json->root, "at");
    const cJSON *address = cJSON_GetObjectItem(json->root, "address");
    const cJSON *args = cJSON_GetObjectItem(json->root, "args");
    if (!cJSON_IsNumber(at) || at->valuedouble < 0)
        return json_fail(json, at ? at : json->root, error,
                         "\"at\" must be a plain number of seconds, 0 or more");
    if (!cJSON_IsString(address))
        return json_fail(json, json->root, error, "\"address\" must be text, such as \"/word\"");

    Cue cue = {at->valuedouble, line, command_new(address->valuestring)};
    g_array_append_val(cues, cue);
    return !args || command_add_json(cue.command, args, error) || json_locate(json, args, error);
}

static int compare_cues(const void *a, const void *b)
{
    const Cue *x = a;
    const Cue *y = b;
    return x->at == y->at ? x->line - y->line : x->at < y->at ? -1 : 1;
}

GArray *script_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GArray) cues = g_array_new(false, false, sizeof(Cue));
    g_array_set_clear_func(cues, cue_clear);
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *start = lines[i] + strspn(lines[i], " \t");
        bool is_blank = !*start || g_str_has_prefix(start, "//");
        if (!is_blank && !parse_line(lines[i], path, i + 1, cues, error))
            return NULL;
    }
    g_array_sort(cues, compare_cues);
    return g_steal_pointer(&cues);
}
