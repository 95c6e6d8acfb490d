#include "show/patch_json.h"

#include "base/nearest.h"
#include "param/coerce.h"

#include <string.h>

enum { UNKNOWN_REPORTED = 10 };

typedef struct {
    const Show *show;
    const Json *json;
    Patch *patch;
    GPtrArray *nodes; // the JSON of each of the patch's values
    int unknown_count;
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
    if (!state || !state->palettes.choice || !address_strip(&rest, "/palettes"))
        return NULL;
    rest += 1 + strcspn(rest + 1, "/");
    int index = *rest ? look_find_param(state->look, rest + 1) : -1;
    if (look_find_field(state->look, index) >= 0)
        *field = state->params[index];
    return rest;
}

static void warn(const Reading *reading, const cJSON *node, GError *warning)
{
    json_locate(reading->json, node, &warning);
    report_mishap(reading->show->report, warning->message);
    g_error_free(warning);
}

static void keep_unknown(Reading *reading, const char *address, const cJSON *node)
{
    cJSON_AddItemToObject(reading->patch->unknown, address, cJSON_Duplicate(node, true));
    if (++reading->unknown_count > UNKNOWN_REPORTED)
        return;
    const Registry *registry = reading->show->registry;
    Nearest nearest = {.wanted = address};
    FOR_EACH_PARAM (param, registry->params) {
        if (param->spec.flags & PARAM_SAVED)
            nearest_offer(&nearest, param->spec.address);
    }
    GError *warning = NULL;
    if (registry_find(registry, address))
        error_format(&warning, "%s is not part of a patch, and is left as it is", address);
    else
        error_format(&warning, "unknown key \"%s\"; did you mean %s?", node->string, nearest.best);
    warn(reading, node, warning);
}

static bool collect(Reading *reading, const char *prefix, const cJSON *object, GError **error);

static bool collect_key(Reading *reading, const char *address, const cJSON *node, GError **error)
{
    const Registry *registry = reading->show->registry;
    const Param *param = registry_find(registry, address);
    const char *below_name = in_palette(reading->show, address, &param);
    bool is_setting = param && (param->spec.flags & PARAM_SAVED);
    bool is_palette = below_name && !*below_name;
    if (is_palette && !address_check_name(strrchr(address, '/') + 1, error))
        return json_locate(reading->json, node, error);

    if (is_setting) {
        if (registry_find(reading->patch->values, address))
            return json_fail(reading->json, node, error, "%s is given twice", address);
        patch_add(reading->patch, address, param);
        g_ptr_array_add(reading->nodes, (void *)node);
    } else if (cJSON_IsObject(node) && (is_palette || registry_has_branch(registry, address))) {
        return collect(reading, address, node, error);
    } else {
        keep_unknown(reading, address, node);
    }
    return true;
}

static bool collect(Reading *reading, const char *prefix, const cJSON *object, GError **error)
{
    for (const cJSON *node = object->child; node; node = node->next) {
        g_autofree char *key = g_ascii_strdown(node->string + (*node->string == '/'), -1);
        g_autofree char *address = g_strconcat(prefix, "/", key, NULL);
        if (strcmp(address, "/version") != 0 && !collect_key(reading, address, node, error))
            return false;
        if (reading->nodes->len + reading->unknown_count > PATCH_KEY_LIMIT)
            return json_fail(reading->json, node, error, "a patch is limited to %d keys",
                             PATCH_KEY_LIMIT);
    }
    return true;
}

// The palettes that a look will have once the patch is loaded.
static GPtrArray *palette_names(const Patch *patch, const LookState *state)
{
    GPtrArray *names = names_new();
    g_autoptr(GPtrArray) added = patch_added_palettes(patch, state->look);
    names_merge(names, state->look->palette_names);
    names_merge(names, added);
    return names;
}

static bool read_value(const Reading *reading, Param *setting, const cJSON *node, GError **error)
{
    const char *rest = NULL;
    const LookState *state = look_of(reading->show, setting->spec.address, &rest);
    const Param *param = registry_find(reading->show->registry, setting->spec.address);
    bool is_cycle = state && param && param == state->palettes.cycle;
    if (is_cycle || (state && param && param == state->palettes.choice)) {
        g_ptr_array_unref(setting->choices);
        setting->choices = palette_names(reading->patch, state);
    }
    g_auto(Value) value = {0};
    if (!coerce_json(setting, node, &value, error) ||
        (is_cycle && !names_check(value.texts, setting->choices, error))) {
        g_prefix_error(error, "%s: ", setting->spec.address);
        return json_locate(reading->json, node, error);
    }
    // Such as a modulation of a uniform that is gone: the rest of the patch is still worth having.
    GError *warning = NULL;
    if (!is_cycle && param && param->spec.vet &&
        !param->spec.vet(param->owner, &(Event){.value = &value}, &warning))
        warn(reading, node, warning);
    param_set(setting, &value);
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

Patch *patch_from_json(const Show *show, const Json *json, GError **error)
{
    g_autoptr(Patch) patch = patch_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    Reading reading = {.show = show, .json = json, .patch = patch, .nodes = nodes};
    if (!check_version(json, error) || !collect(&reading, "", json->root, error))
        return NULL;
    for (unsigned i = 0; i < nodes->len; i++) {
        if (!read_value(&reading, patch->values->params->pdata[i], nodes->pdata[i], error))
            return NULL;
    }
    // As over OSC, a word stops the cycle, unless the patch says otherwise.
    const Param *cycle = show->walk.params[CYCLE_ON];
    if (registry_find(patch->values, "/word") && !registry_find(patch->values, cycle->spec.address))
        param_set_number(patch_add(patch, cycle->spec.address, cycle), 0);
    return g_steal_pointer(&patch);
}

// Puts `node` at its address, unless something is there already.
static void place(cJSON *object, const char *address, cJSON *node)
{
    g_auto(GStrv) parts = g_strsplit(address + 1, "/", -1);
    char **part = parts;
    for (; part[0] && part[1]; part++) {
        cJSON *inner = cJSON_GetObjectItem(object, *part);
        if (inner && !cJSON_IsObject(inner))
            break;
        object = inner ? inner : cJSON_AddObjectToObject(object, *part);
    }
    g_autofree char *key = g_strjoinv("/", part);
    if (cJSON_GetObjectItem(object, key))
        cJSON_Delete(node);
    else
        cJSON_AddItemToObject(object, key, node);
}

char *patch_to_text(const Patch *patch)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", PATCH_VERSION);
    FOR_EACH_PARAM (param, patch->values->params)
        place(root, param->spec.address, coerce_to_json(param, &param->value));
    for (const cJSON *node = patch->unknown->child; node; node = node->next)
        place(root, node->string, cJSON_Duplicate(node, true));
    return json_print(root);
}
