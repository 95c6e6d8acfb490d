#include "show/script.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void cue_clear(void *cue)
{
    command_unref(((Cue *)cue)->command);
}

static bool add_content(Command *command, const cJSON *content, const char *path, int line,
                        GError **error)
{
    g_autofree char *text = json_print_line(content);
    command->file = json_parse(text, path, line, error);
    return command->file != NULL;
}

static bool parse_line(const char *text, const char *path, int line, GArray *cues, GError **error)
{
    static const char *const KEYS[] = {"at", "address", "args", "content", NULL};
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
    if (args && !command_add_json(cue.command, args, error))
        return json_locate(json, args, error);
    const cJSON *content = cJSON_GetObjectItem(json->root, "content");
    return !content || add_content(cue.command, content, path, line, error);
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
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length);
        const char *start = line + strspn(line, " \t");
        bool is_blank = !*start || g_str_has_prefix(start, "//");
        if (!is_blank && !parse_line(line, path, number, cues, error))
            return NULL;
        text += length + (text[length] == '\n');
    }
    g_array_sort(cues, compare_cues);
    return g_steal_pointer(&cues);
}

char *script_line(double at, const Command *command, const cJSON *content)
{
    g_autoptr(cJSON) line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "at", at);
    cJSON_AddStringToObject(line, "address", command->address);
    cJSON *args = cJSON_AddArrayToObject(line, "args");
    for (unsigned i = 0; i < command->args->len; i++) {
        const Arg *arg = command_arg(command, i);
        // JSON has no infinity, and no range reaches this far.
        cJSON_AddItemToArray(
            args, arg->text ? cJSON_CreateString(arg->text)
                            : cJSON_CreateNumber(fmax(fmin(arg->number, FLT_MAX), -FLT_MAX)));
    }
    if (content)
        cJSON_AddItemReferenceToObject(line, "content", (cJSON *)content);
    g_autofree char *printed = json_print_line(line);
    return g_utf8_make_valid(printed, -1);
}
