#include "show/patch_json.h"

#include "base/json_tree.h"
#include "base/nearest.h"
#include "param/coerce.h"

#include <string.h>

enum { UNKNOWN_REPORTED = 10 };

typedef struct {
    Show *show;
    const Json *json;
    Patch *patch;
    GPtrArray *nodes;    // the JSON of each of the patch's values
    const Patch *survey; // an earlier reading of the same JSON, which knows what palettes it adds
    const Look *inserted[INSERT_COUNT]; // what each slot will hold once the patch is loaded
    int unknown_count;
    bool is_quiet;    // another reading gives the warnings
    JsonIndex *index; // of the patch's unknown keys
} Reading;

// The look that an address is under, and what is left of the address.
static const LookState *look_of(const Show *show, const char *address, const char **rest)
{
    *rest = address + 1 + strcspn(address + 1, "/");
    g_autofree char *name = g_strndup(address + 1, *rest - address - 1);
    return g_hash_table_lookup(show->looks, name);
}

// For /LOOK/palettes/NAME/FIELD, what follows NAME; and the look's own Param for that field.
static const char *in_palette(const Show *show, const char *address, const Param **field)
{
    const char *rest = NULL;
    const LookState *state = look_of(show, address, &rest);
    if (!state || !address_strip(&rest, "/palettes"))
        return NULL;
    rest += 1 + strcspn(rest + 1, "/");
    int index = *rest ? look_find_param(state->look, rest + 1) : -1;
    if (index >= 0 && param_is_continuous(state->params[index]))
        *field = state->params[index];
    return rest;
}

// For /LOOK/palette and /LOOK/palette_cycle, their spec.
static const ParamSpec *palette_setting(const Show *show, const char *address)
{
    const char *rest = NULL;
    return look_of(show, address, &rest) ? palettes_find_setting(rest) : NULL;
}

// Whether the look that `address` is under will have palettes once the patch is loaded.
static bool will_have_palettes(const Reading *reading, const char *address)
{
    const char *rest = NULL;
    const Look *look = look_of(reading->show, address, &rest)->look;
    if (look->fields->len > 0 || !reading->survey)
        return look->fields->len > 0;
    g_auto(Additions) added = patch_additions(reading->survey, look);
    return added.fields->len > 0;
}

// Whether `address` may hold palettes, a palette, or some of a palette's fields.
static bool is_palette_branch(const Show *show, const char *address, const char *below_name)
{
    const char *rest = NULL;
    const LookState *state = look_of(show, address, &rest);
    if (!below_name)
        return state && strcmp(rest, "/palettes") == 0;
    return !*below_name || strcmp(below_name, "/face") == 0;
}

// The parameter that `address` will name once the patch is loaded, palettes apart; or NULL.
static const Param *future_param(const Reading *reading, const char *address)
{
    const char *name = NULL;
    int slot = inserts_find_input(&reading->show->inserts, address, &name);
    if (slot < 0)
        return registry_find(reading->show->registry, address);
    const Look *look = reading->inserted[slot];
    int index = look ? look_find_param(look, name) : -1;
    return index >= LOOK_STANDARD_PARAMS ? look_param(look, index) : NULL;
}

G_GNUC_PRINTF(3, 4)
static void warn(const Reading *reading, const cJSON *node, const char *format, ...)
{
    if (reading->is_quiet)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    g_autoptr(GError) warning = NULL;
    error_format(&warning, "%s", cause);
    json_locate(reading->json, node, &warning);
    g_ptr_array_add(reading->patch->warnings, g_strdup(warning->message));
}

static void keep_unknown(Reading *reading, const char *prefix, const char *address,
                         const cJSON *node)
{
    json_index_put(reading->index, reading->patch->unknown, prefix, node->string,
                   cJSON_Duplicate(node, true));
    if (++reading->unknown_count > UNKNOWN_REPORTED || reading->is_quiet)
        return;
    const Registry *registry = reading->show->registry;
    Nearest nearest = {.wanted = address};
    FOR_EACH_PARAM (param, registry->params) {
        if (param->spec.flags & PARAM_SAVED)
            nearest_offer(&nearest, param->spec.address);
    }
    const char *name = NULL;
    int slot = inserts_find_input(&reading->show->inserts, address, &name);
    if (future_param(reading, address))
        warn(reading, node, "%s is not part of a patch, and is left as it is", address);
    else if (slot >= 0)
        warn(reading, node, "%s has no input \"%s\"",
             reading->inserted[slot] ? reading->inserted[slot]->name : "an empty slot", name);
    else
        warn(reading, node, "unknown key \"%s\"; did you mean %s?", node->string, nearest.best);
}

static bool collect(Reading *reading, const char *prefix, const cJSON *object, GError **error);

static bool collect_key(Reading *reading, const char *prefix, const cJSON *node, GError **error)
{
    g_autofree char *key = g_ascii_strdown(node->string + (*node->string == '/'), -1);
    g_autofree char *address = g_strconcat(prefix, "/", key, NULL);
    if (strcmp(address, "/version") == 0)
        return true;
    const Registry *registry = reading->show->registry;
    const Param *param = future_param(reading, address);
    const char *below_name = in_palette(reading->show, address, &param);
    const ParamSpec *of_palettes = palette_setting(reading->show, address);
    g_autoptr(Param) stand_in = of_palettes && will_have_palettes(reading, address)
                                    ? param_new(address, of_palettes, NULL)
                                    : NULL;
    if (of_palettes)
        param = stand_in;
    bool is_setting = param && (param->spec.flags & PARAM_SAVED);
    bool is_palette = below_name && !*below_name;
    if (is_palette && !address_check_name(strrchr(address, '/') + 1, error))
        return json_locate(reading->json, node, error);

    if (is_setting) {
        if (registry_find(reading->patch->values, address))
            return json_fail(reading->json, node, error, "%s is given twice", address);
        registry_add_copy(reading->patch->values, address, param);
        g_ptr_array_add(reading->nodes, (void *)node);
    } else if (cJSON_IsObject(node) && (is_palette_branch(reading->show, address, below_name) ||
                                        registry_has_branch(registry, address))) {
        return collect(reading, address, node, error);
    } else {
        keep_unknown(reading, prefix, address, node);
    }
    return true;
}

static bool collect(Reading *reading, const char *prefix, const cJSON *object, GError **error)
{
    for (const cJSON *node = object->child; node; node = node->next) {
        if (!collect_key(reading, prefix, node, error))
            return false;
        if (reading->nodes->len + reading->unknown_count > PATCH_KEY_LIMIT)
            return json_fail(reading->json, node, error, "a patch is limited to %d keys",
                             PATCH_KEY_LIMIT);
    }
    return true;
}

// Notes the shaders that the patch puts in slots, and wakes the look that it names.
static void note_shaders(Reading *reading, const Patch *survey, const GPtrArray *nodes)
{
    Show *show = reading->show;
    for (unsigned i = 0; i < nodes->len; i++) {
        const Param *param = survey->values->params->pdata[i];
        g_auto(Value) name = {0};
        if (param->spec.type != PARAM_CHOICE || !param->choices->len ||
            !coerce_json(param, nodes->pdata[i], &name, NULL))
            continue;
        const Param *declared = registry_find(show->registry, param->spec.address);
        const Holding *held = library_find(&show->library, name.text);
        if (declared == show->stage.look)
            show_wake(show, name.text);
        for (int slot = 0; slot < INSERT_COUNT; slot++) {
            if (declared == show->inserts.slots[slot].controls[INSERT_SHADER])
                reading->inserted[slot] = held ? held->look : NULL;
        }
    }
}

// Twice, since whether a look has a "palette" may depend on the "palettes" that follow it, and the
// inputs of a slot on its "shader".
static bool collect_all(Reading *reading, GError **error)
{
    g_autoptr(Patch) survey = patch_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (const cJSON *branch = reading->json->root->child; branch; branch = branch->next)
        show_wake(reading->show, branch->string);
    g_autoptr(JsonIndex) index = reading->index = json_index_new();
    Reading first = {reading->show, reading->json, survey, nodes, .is_quiet = true, .index = index};
    if (!collect(&first, "", reading->json->root, error))
        return false;
    note_shaders(reading, survey, nodes);
    reading->survey = survey;
    bool ok = collect(reading, "", reading->json->root, error);
    reading->survey = NULL;
    reading->index = NULL;
    return ok;
}

// The palettes that a look will have once the patch is loaded.
static GPtrArray *palette_names(const Patch *patch, const LookState *state)
{
    GPtrArray *names = names_new();
    g_auto(Additions) added = patch_additions(patch, state->look);
    names_merge(names, state->look->palette_names);
    names_merge(names, added.names);
    return names;
}

// Modulation vets its target against the slots as they are now, not as the patch will have them.
static void vet_setting(const Reading *reading, const Param *setting, GError **doubt)
{
    const Param *param = registry_find(reading->show->registry, setting->spec.address);
    g_autofree char *address = g_ascii_strdown(setting->value.text ? setting->value.text : "", -1);
    const char *name = NULL;
    if (inserts_find_input(&reading->show->inserts, address, &name) < 0) {
        if (param)
            setting->spec.vet(param->owner, &(Event){.value = &setting->value}, doubt);
        return;
    }
    const Param *input = future_param(reading, address);
    if (!input || !param_is_continuous(input))
        error_format(doubt, "%s is not an input that can be modulated", address);
}

// The rest of the patch is still worth having, such as when a modulated uniform is gone.
static void warn_of_doubts(const Reading *reading, const Param *setting, const cJSON *node,
                           bool is_cycle)
{
    const ParamSpec *spec = &setting->spec;
    g_autoptr(GError) doubt = NULL;
    if (is_cycle)
        names_check(setting->value.texts, setting->choices, &doubt);
    else if (spec->vet)
        vet_setting(reading, setting, &doubt);
    if (doubt)
        warn(reading, node, "%s: %s", spec->address, doubt->message);

    if (!cJSON_IsNumber(node) || !param_has_range(setting))
        return;
    // As floats, which is how numbers are saved.
    if ((float)node->valuedouble < (float)spec->min || (float)node->valuedouble > (float)spec->max)
        warn(reading, node, "%s runs from %g to %g; using %g", spec->address, spec->min, spec->max,
             param_number(setting));
}

static bool read_value(const Reading *reading, Param *setting, const cJSON *node, GError **error)
{
    const char *rest = NULL;
    const LookState *state = look_of(reading->show, setting->spec.address, &rest);
    bool names_palettes = state && palettes_find_setting(rest);
    bool is_cycle = names_palettes && setting->spec.type == PARAM_TEXTS;
    if (names_palettes) {
        g_ptr_array_unref(setting->choices);
        setting->choices = palette_names(reading->patch, state);
    }
    g_auto(Value) value = {0};
    if (!coerce_json(setting, node, &value, error)) {
        g_prefix_error(error, "%s: ", setting->spec.address);
        return false;
    }
    param_set(setting, &value);
    warn_of_doubts(reading, setting, node, is_cycle);
    return true;
}

static bool check_palette_count(const Reading *reading, GError **error)
{
    GHashTableIter looks;
    g_hash_table_iter_init(&looks, reading->show->looks);
    for (void *state; g_hash_table_iter_next(&looks, NULL, &state);) {
        g_auto(Additions) added = patch_additions(reading->patch, ((LookState *)state)->look);
        if (added.names->len > PALETTE_LIMIT)
            return json_fail(reading->json, reading->json->root, error,
                             "a patch may add up to %d palettes to a look", PALETTE_LIMIT);
    }
    return true;
}

static bool check_version(const Json *json, GError **error)
{
    if (!cJSON_IsObject(json->root))
        return json_fail(json, json->root, error, "a patch is an object, in { }");
    const cJSON *version = cJSON_GetObjectItem(json->root, "version");
    if (cJSON_IsNumber(version) && version->valuedouble > PATCH_VERSION)
        return json_fail(json, version, error,
                         "this patch is in format version %g, and this Halation reads up to %d",
                         version->valuedouble, PATCH_VERSION);
    if (version && cJSON_GetNumberValue(version) != PATCH_VERSION)
        return json_fail(json, version, error, "\"version\" must be the number %d", PATCH_VERSION);
    return true;
}

// As over OSC, a word stops the cycle, unless the patch says otherwise.
static void stop_cycle_for_word(const Show *show, Patch *patch)
{
    const Param *cycle = show->walk.params[CYCLE_ON];
    if (registry_find(patch->values, "/word") && !registry_find(patch->values, cycle->spec.address))
        param_set_number(registry_add_copy(patch->values, cycle->spec.address, cycle), 0);
}

Patch *patch_from_json(Show *show, const Json *json, GError **error)
{
    g_autoptr(Patch) patch = patch_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    Reading reading = {.show = show, .json = json, .patch = patch, .nodes = nodes};
    if (!check_version(json, error) || !collect_all(&reading, error) ||
        !check_palette_count(&reading, error))
        return NULL;
    for (unsigned i = 0; i < nodes->len; i++) {
        if (!read_value(&reading, patch->values->params->pdata[i], nodes->pdata[i], error)) {
            json_locate(json, nodes->pdata[i], error);
            return NULL;
        }
    }
    stop_cycle_for_word(show, patch);
    return g_steal_pointer(&patch);
}

Patch *patch_salvage(Show *show, const cJSON *tree)
{
    g_autofree char *text = json_print(tree);
    g_autoptr(Json) json = json_parse(text, "", 1, NULL);
    g_autoptr(Patch) read = patch_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    Reading reading = {show, json, read, nodes, .is_quiet = true};
    for (int i = 0; i < INSERT_COUNT; i++) {
        const LookState *state = show->inserts.slots[i].state;
        reading.inserted[i] = state ? state->look : NULL;
    }
    if (!json || !collect_all(&reading, NULL) || !check_palette_count(&reading, NULL))
        return NULL;

    Patch *patch = patch_new();
    json_tree_fill(patch->unknown, read->unknown);
    for (unsigned i = 0; i < nodes->len; i++) {
        Param *setting = read->values->params->pdata[i];
        g_autoptr(GError) error = NULL;
        if (read_value(&reading, setting, nodes->pdata[i], &error))
            registry_add_copy(patch->values, setting->spec.address, setting);
        else
            g_ptr_array_add(patch->warnings,
                            g_strconcat(error->message, "; its old value is dropped", NULL));
    }
    stop_cycle_for_word(show, patch);
    return patch;
}
