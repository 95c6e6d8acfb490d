#include "look/passes.h"

#include "look/pass.h"

#include <string.h>

enum { LIST_DEPTH_LIMIT = 4, TEXTURES_PER_PASS = 10 };

// A pass, and the "with" object that ties some of its uniforms to other names or to numbers.
typedef struct {
    Json *json;
    const cJSON *with;
} Wiring;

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

static int find_pass(const Look *look, const char *name, unsigned before)
{
    for (unsigned i = 0; i < before; i++) {
        if (strcmp(((Pass *)look->passes->pdata[i])->name, name) == 0)
            return (int)i;
    }
    return -1;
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
    if (find_pass(reading->look, pass->name, index) >= 0 || engine_binding(pass->name))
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

// The parameter NAME_rate, if `name` is NAME_phase; or -1.
static int find_rate(const Look *look, const char *name)
{
    if (!g_str_has_suffix(name, "_phase"))
        return -1;
    g_autofree char *rate = g_strdup_printf("%.*s_rate", (int)(strlen(name) - 6), name);
    return look_find_param(look, rate);
}

static bool declare_param(Look *look, const Uniform *uniform, GError **error)
{
    g_autofree char *address = g_strconcat("/", uniform->name, NULL);
    g_autoptr(Param) param = param_new(address, &uniform->spec, NULL);
    int known = look_find_param(look, uniform->name);
    if (look_name_is_taken(param->spec.address + 1, false) ||
        (known >= 0 && known < LOOK_STANDARD_PARAMS && uniform->has_value))
        return error_set(error, "every look has %s already; choose another name", uniform->name);
    if (known >= 0) {
        return !uniform->has_value || value_equal(&param->value, &look_param(look, known)->value) ||
               error_set(error, "%s has another default elsewhere in this look", uniform->name);
    }
    if (look->params->len >= LOOK_PARAM_LIMIT)
        return error_set(error, "a look is limited to %d parameters", LOOK_PARAM_LIMIT);
    g_ptr_array_add(look->params, g_steal_pointer(&param));
    return true;
}

static bool bind_constant(const cJSON *node, Binding *binding)
{
    int given = 0;
    const cJSON *first = cJSON_IsArray(node) ? node->child : node;
    for (const cJSON *item = first; item; item = item == node ? NULL : item->next) {
        if (!cJSON_IsNumber(item) || given == binding->count)
            return false;
        binding->constant[given++] = (float)item->valuedouble;
    }
    binding->origin = FROM_CONSTANT;
    return given > 0 && given == binding->count;
}

static bool bind_texture(Look *look, unsigned pass, const char *name, Binding *binding)
{
    static const struct {
        const char *name;
        LookKind kind;
        int index;
    } PICTURES[] = {{"picture", KIND_EFFECT, 0},
                    {"picture_from", KIND_TRANSITION, 0},
                    {"picture_to", KIND_TRANSITION, 1}};
    int index = binding->index = find_pass(look, name, look->passes->len);
    binding->origin = index < (int)pass ? FROM_PASS : FROM_HISTORY;
    if (index >= 0 && (index < (int)pass || ((Pass *)look->passes->pdata[index])->is_persistent))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(PICTURES); i++) {
        if (strcmp(name, PICTURES[i].name) == 0) {
            binding->origin = FROM_PICTURE;
            binding->index = PICTURES[i].index;
            look->kind = MAX(look->kind, PICTURES[i].kind);
            return true;
        }
    }
    return false;
}

static bool bind_name(Look *look, unsigned pass, const char *name, Binding *binding)
{
    const Binding *supplied = engine_binding(name);
    if (supplied) {
        binding->origin = supplied->origin;
        binding->index = supplied->index;
        return supplied->count == binding->count;
    }
    if (binding->count == 0)
        return bind_texture(look, pass, name, binding);
    binding->origin = FROM_PARAM;
    binding->index = look_find_param(look, name);
    if (binding->index < 0) {
        binding->origin = FROM_PHASE;
        binding->index = find_rate(look, name);
    }
    if (binding->index < 0)
        return false;
    if (binding->origin == FROM_PHASE)
        g_array_append_val(look->rates, binding->index);
    ParamType type = look_param(look, binding->index)->spec.type;
    return param_type_count(type) == binding->count || (type == PARAM_COLOR && binding->count == 3);
}

static bool bind_uniform(Look *look, unsigned index, const Wiring *wiring, const Uniform *uniform,
                         GError **error)
{
    Binding binding = {.name = uniform->name, .count = uniform->count};
    binding.is_integer = uniform->spec.type == PARAM_INT || uniform->spec.type == PARAM_BOOL;
    const cJSON *tie = cJSON_GetObjectItem(wiring->with, uniform->name);
    if (tie && !(cJSON_IsString(tie) ? bind_name(look, index, tie->valuestring, &binding)
                                     : bind_constant(tie, &binding)))
        return json_fail(wiring->json, tie, error,
                         "%s needs numbers, a parameter or an earlier pass, of its own type",
                         uniform->name);
    if (!tie && !bind_name(look, index, uniform->name, &binding))
        return error_set(error,
                         uniform->count ? "%s: %s has another type elsewhere in this look"
                                        : "%s: no earlier pass is named %s",
                         uniform->place, uniform->name);
    g_array_append_val(((Pass *)look->passes->pdata[index])->bindings, binding);
    return true;
}

// Uniforms with a default come first, so that a bare declaration can refer to one in a later pass.
typedef enum { DECLARE_VALUED, DECLARE_BARE, BIND, ROUNDS } Round;

static bool visit(Reading *reading, Round round, unsigned index, const Uniform *uniform,
                  GError **error)
{
    Look *look = reading->look;
    const Wiring *wiring = &g_array_index(reading->wirings, Wiring, index);
    if (round == BIND)
        return bind_uniform(look, index, wiring, uniform, error);
    bool is_param = uniform->count && !cJSON_GetObjectItem(wiring->with, uniform->name) &&
                    (uniform->has_value || find_rate(look, uniform->name) < 0);
    if (!is_param || uniform->has_value != (round == DECLARE_VALUED) ||
        declare_param(look, uniform, error))
        return true;
    g_prefix_error(error, "%s: ", uniform->place);
    return false;
}

static bool check_wiring(const Look *look, const Pass *pass, const Wiring *wiring, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int textures = 0;
    for (unsigned i = 0; i < pass->source->uniforms->len; i++) {
        const Uniform *uniform = pass->source->uniforms->pdata[i];
        g_ptr_array_add(names, uniform->name);
        if (look->kind != KIND_LOOK && uniform->count && look_name_is_taken(uniform->name, true))
            return error_set(error, "%s: every slot has %s already; choose another name",
                             uniform->place, uniform->name);
        if (uniform->count == 0 && ++textures > TEXTURES_PER_PASS)
            return error_set(error, "%s: a pass can read %d other passes at most", uniform->place,
                             TEXTURES_PER_PASS);
    }
    for (const cJSON *tie = wiring->with ? wiring->with->child : NULL; tie; tie = tie->next) {
        if (names_find(names, tie->string) < 0)
            return json_fail(wiring->json, tie, error, "%s has no uniform %s", pass->source->path,
                             tie->string);
    }
    return true;
}

static bool needs_key(const Look *look)
{
    for (unsigned i = 0; i < look->passes->len; i++) {
        if (strstr(((Pass *)look->passes->pdata[i])->source->fragment->str, "wall_opacity"))
            return false;
    }
    return look->kind == KIND_LOOK;
}

static bool link_passes(Reading *reading, GError **error)
{
    GPtrArray *passes = reading->look->passes;
    for (Round round = DECLARE_VALUED; round < ROUNDS; round++) {
        for (unsigned i = 0; i < passes->len; i++) {
            const GPtrArray *uniforms = ((Pass *)passes->pdata[i])->source->uniforms;
            for (unsigned u = 0; u < uniforms->len; u++) {
                if (!visit(reading, round, i, uniforms->pdata[u], error))
                    return false;
            }
        }
    }
    for (unsigned i = 0; i < passes->len; i++) {
        Pass *pass = passes->pdata[i];
        if (!check_wiring(reading->look, pass, &g_array_index(reading->wirings, Wiring, i), error))
            return false;
        g_array_append_vals(pass->bindings, ENGINE_BINDINGS, ENGINE_BINDING_COUNT);
    }
    const Pass *last = passes->pdata[passes->len - 1];
    passes_finish(reading->look, last->is_persistent, needs_key(reading->look) ? FINISH_KEY : 0);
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
    return read_list(&reading, json, list, error) && link_passes(&reading, error);
}

bool passes_read_shader(Look *look, LookFiles *files, const char *path, GError **error)
{
    g_autoptr(GArray) wirings = wirings_new();
    Reading reading = {.look = look, .files = files, .wirings = wirings};
    return add_pass(&reading, path, (Wiring){0}, error) && link_passes(&reading, error);
}
