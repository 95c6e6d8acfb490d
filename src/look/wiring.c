#include "look/wiring.h"

#include "look/pass.h"

#include <string.h>

enum { TEXTURES_PER_PASS = 10 };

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
    int index = binding->index = pass_find(look, name, look->passes->len);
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

static bool visit(Look *look, Round round, unsigned index, const Wiring *wiring,
                  const Uniform *uniform, GError **error)
{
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

bool wiring_link(Look *look, const Wiring *wirings, GError **error)
{
    GPtrArray *passes = look->passes;
    for (Round round = DECLARE_VALUED; round < ROUNDS; round++) {
        for (unsigned i = 0; i < passes->len; i++) {
            const GPtrArray *uniforms = ((Pass *)passes->pdata[i])->source->uniforms;
            for (unsigned u = 0; u < uniforms->len; u++) {
                if (!visit(look, round, i, &wirings[i], uniforms->pdata[u], error))
                    return false;
            }
        }
    }
    for (unsigned i = 0; i < passes->len; i++) {
        Pass *pass = passes->pdata[i];
        if (!check_wiring(look, pass, &wirings[i], error))
            return false;
        g_array_append_vals(pass->bindings, ENGINE_BINDINGS, ENGINE_BINDING_COUNT);
    }
    const Pass *last = passes->pdata[passes->len - 1];
    passes_finish(look, last->is_persistent, needs_key(look) ? FINISH_KEY : 0);
    return true;
}
