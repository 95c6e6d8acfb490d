#include "look/passes.h"

#include "look/pass.h"
#include "look/wiring.h"

enum { LIST_DEPTH_LIMIT = 4 };

typedef struct {
    Look *look;
    LookFiles *files;
    GArray *wirings; // one for each pass
    int depth;
} Reading;

static void wiring_clear(void *wiring)
{
    g_clear_pointer(&((Wiring *)wiring)->json, json_unref);
}

static Pass *add_pass(Reading *reading, const char *path, Wiring wiring, GError **error)
{
    Source *source = source_read(reading->files, path, error);
    if (!source)
        return NULL;
    g_autofree char *file = g_path_get_basename(path);
    Pass *pass = pass_add(reading->look, g_strdelimit(file, ".", '\0'), source);
    wiring.json = wiring.json ? json_ref(wiring.json) : NULL;
    g_array_append_val(reading->wirings, wiring);
    return pass;
}

static bool read_target(Pass *pass, const Json *json, const cJSON *node, GError **error)
{
    static const char *const FORMATS[] = {
        [FORMAT_R8] = "r8",           [FORMAT_RG8] = "rg8",         [FORMAT_RGBA8] = "rgba8",
        [FORMAT_R16] = "r16",         [FORMAT_RG16] = "rg16",       [FORMAT_RGBA16] = "rgba16",
        [FORMAT_RGBA16F] = "rgba16f", [FORMAT_RGBA32F] = "rgba32f",
    };
    const cJSON *size = cJSON_GetObjectItem(node, "size");
    if (size && !(cJSON_IsNumber(size) && size->valuedouble >= 1.0 / 64 && size->valuedouble <= 4))
        return json_fail(json, size, error, "size is a share of the canvas, from 1/64 to 4");
    pass->scale = size ? (float)size->valuedouble : 0;

    const cJSON *persistent = cJSON_GetObjectItem(node, "persistent");
    if (persistent && !cJSON_IsBool(persistent))
        return json_fail(json, persistent, error, "persistent is true or false");
    pass->is_persistent = cJSON_IsTrue(persistent);

    const cJSON *format = cJSON_GetObjectItem(node, "format");
    const char *name = format ? cJSON_GetStringValue(format) : "rgba16";
    for (pass->format = FORMAT_R8; name && pass->format < G_N_ELEMENTS(FORMATS); pass->format++) {
        if (g_ascii_strcasecmp(name, FORMATS[pass->format]) == 0)
            return true;
    }
    return json_fail(json, format, error,
                     "format is r8, rg8, rgba8, r16, rg16, rgba16, rgba16f or rgba32f");
}

static bool read_list(Reading *reading, Json *json, const cJSON *list, GError **error);

static bool read_included_list(Reading *reading, const char *path, GError **error)
{
    g_autofree char *text = look_files_read(reading->files, path, error);
    g_autoptr(Json) json = text ? json_parse(text, path, 1, error) : NULL;
    return json && read_list(reading, json, json->root, error);
}

static bool read_pass(Reading *reading, Json *json, const cJSON *node, GError **error)
{
    static const char *const KEYS[] = {"shader", "include",    "name", "size",
                                       "format", "persistent", "with", NULL};
    if (!json_check_keys(json, node, KEYS, error))
        return false;
    const cJSON *include = cJSON_GetObjectItem(node, "include");
    const cJSON *file = include ? include : cJSON_GetObjectItem(node, "shader");
    if (!cJSON_IsString(file))
        return json_fail(json, node, error, "a pass needs \"shader\": \"file.frag\"");
    g_autofree char *path = look_files_find(reading->files, json->path, file->valuestring, error);
    if (!path)
        return json_locate(json, file, error);
    if (include && node->child->next)
        return json_fail(json, node, error, "\"include\" takes no other keys");
    if (include)
        return read_included_list(reading, path, error);

    unsigned index = reading->look->passes->len;
    if (index >= PASS_LIMIT)
        return json_fail(json, node, error, "a look is limited to %d passes", PASS_LIMIT);
    const cJSON *with = cJSON_GetObjectItem(node, "with");
    if (with && !cJSON_IsObject(with))
        return json_fail(json, with, error, "expected an object, in { }");
    Pass *pass = add_pass(reading, path, (Wiring){json, with}, error);
    if (!pass)
        return false;
    const cJSON *name = cJSON_GetObjectItem(node, "name");
    if (name && !cJSON_IsString(name))
        return json_fail(json, name, error, "expected a name, in quotes");
    if (name) {
        g_free(pass->name);
        pass->name = g_strdup(name->valuestring);
    }
    if (pass_find(reading->look, pass->name, index) >= 0 || engine_binding(pass->name))
        return json_fail(json, node, error, "\"%s\" is taken; give this pass a \"name\"",
                         pass->name);
    return read_target(pass, json, node, error);
}

static bool read_list(Reading *reading, Json *json, const cJSON *list, GError **error)
{
    if (!cJSON_IsArray(list) || !list->child)
        return json_fail(json, list, error, "expected a list of passes, in [ ]");
    if (++reading->depth > LIST_DEPTH_LIMIT)
        return json_fail(json, list, error, "lists nest past the limit of %d", LIST_DEPTH_LIMIT);
    for (const cJSON *node = list->child; node; node = node->next) {
        if (!read_pass(reading, json, node, error))
            return false;
    }
    reading->depth--;
    return true;
}

static GArray *wirings_new(void)
{
    GArray *wirings = g_array_new(false, false, sizeof(Wiring));
    g_array_set_clear_func(wirings, wiring_clear);
    return wirings;
}

bool passes_read(Look *look, LookFiles *files, Json *json, const cJSON *list, GError **error)
{
    g_autoptr(GArray) wirings = wirings_new();
    Reading reading = {.look = look, .files = files, .wirings = wirings};
    return read_list(&reading, json, list, error) &&
           wiring_link(look, (const Wiring *)wirings->data, error);
}

bool passes_read_shader(Look *look, LookFiles *files, const char *path, GError **error)
{
    g_autoptr(GArray) wirings = wirings_new();
    Reading reading = {.look = look, .files = files, .wirings = wirings};
    return add_pass(&reading, path, (Wiring){0}, error) &&
           wiring_link(look, (const Wiring *)wirings->data, error);
}
