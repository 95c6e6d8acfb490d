#include "look/manifest.h"

#include "base/nearest.h"
#include "look/entry.h"
#include "look/passes.h"
#include "param/coerce.h"
#include "param/registry.h"

// The parameter that `prefix` and the node's key name, or -1.
static int require_param(const Look *look, const Json *json, const char *prefix, const cJSON *node,
                         GError **error)
{
    g_autofree char *name = g_strconcat(prefix, node->string, NULL);
    int index = look_find_param(look, name);
    if (index < 0) {
        Nearest nearest = {.wanted = name};
        FOR_EACH_PARAM (param, look->params)
            nearest_offer(&nearest, param->spec.address + 1);
        error_format(error, "this look has no \"%s\"; did you mean \"%s\"?", name, nearest.best);
        json_locate(json, node, error);
    }
    return index;
}

static bool read_value(const Param *param, const Json *json, const cJSON *node, Value *value,
                       GError **error)
{
    return coerce_json(param, node, value, error) || json_locate(json, node, error);
}

static bool check_object(const Json *json, const cJSON *node, GError **error)
{
    return !node || cJSON_IsObject(node) ||
           json_fail(json, node, error, "expected an object, in { }");
}

static bool read_defaults(Look *look, const Json *json, const char *key, const char *prefix,
                          GError **error)
{
    const cJSON *object = cJSON_GetObjectItem(json->root, key);
    if (!check_object(json, object, error))
        return false;
    for (const cJSON *node = object ? object->child : NULL; node; node = node->next) {
        int index = require_param(look, json, prefix, node, error);
        g_auto(Value) value = {0};
        if (index < 0 || !read_value(look_param(look, index), json, node, &value, error))
            return false;
        Param *param = look->params->pdata[index];
        ParamSpec spec = param->spec;
        spec.initial = value;
        spec.initial_text = value.text;
        param_redeclare(param, &spec);
    }
    return true;
}

static bool read_fields(Look *look, const Json *json, const cJSON *palette, GError **error)
{
    if (!check_object(json, palette, error))
        return false;
    if (!address_check_name(palette->string, error))
        return json_locate(json, palette, error);
    if (look->palette_names->len >= PALETTE_LIMIT)
        return json_fail(json, palette, error, "a look is limited to %d palettes", PALETTE_LIMIT);
    g_ptr_array_add(look->palette_names, g_ascii_strdown(palette->string, -1));

    for (const cJSON *node = palette->child; node; node = node->next) {
        int index = require_param(look, json, "", node, error);
        if (index < 0)
            return false;
        if (!param_is_continuous(look_param(look, index)))
            return json_fail(json, node, error, "a palette holds only floats, vectors and colours");
        if (look_find_field(look, index) < 0)
            g_array_append_val(look->fields, index);
    }
    return true;
}

static bool read_palettes(Look *look, const Json *json, GError **error)
{
    const cJSON *palettes = cJSON_GetObjectItem(json->root, "palettes");
    if (!check_object(json, palettes, error))
        return false;
    const cJSON *first = palettes ? palettes->child : NULL;
    for (const cJSON *palette = first; palette; palette = palette->next) {
        if (!read_fields(look, json, palette, error))
            return false;
    }
    for (const cJSON *palette = first; palette; palette = palette->next) {
        for (unsigned i = 0; i < look->fields->len; i++) {
            const Param *param = look_param(look, g_array_index(look->fields, int, i));
            const cJSON *node = cJSON_GetObjectItem(palette, param->spec.address + 1);
            Value value = param->value;
            if (node && !read_value(param, json, node, &value, error))
                return false;
            g_array_append_val(look->palettes, value);
        }
    }
    return true;
}

// Replaces `*list` with the texts at `key`, if there are any.
static bool read_texts(const Json *json, const char *key, const ParamSpec *spec, GPtrArray **list,
                       GError **error)
{
    const cJSON *node = cJSON_GetObjectItem(json->root, key);
    g_autoptr(Param) param = param_new(key, spec, NULL);
    g_auto(Value) value = {0};
    if (node && !read_value(param, json, node, &value, error))
        return false;
    if (value.texts && value.texts->len > 0) {
        g_ptr_array_unref(*list);
        *list = g_steal_pointer(&value.texts);
    }
    return true;
}

static bool read_lists(Look *look, const Json *json, GError **error)
{
    static const ParamSpec WORDS = {.type = PARAM_TEXTS, .check = entry_check};
    static const ParamSpec NAMES = {.type = PARAM_TEXTS};
    if (!read_texts(json, "words", &WORDS, &look->words, error) ||
        !read_texts(json, "palette_cycle", &NAMES, &look->palette_cycle, error))
        return false;
    return names_check(look->palette_cycle, look->palette_names, error) ||
           json_locate(json, cJSON_GetObjectItem(json->root, "palette_cycle"), error);
}

static bool read_transition(Look *look, const Json *json, GError **error)
{
    const cJSON *node = cJSON_GetObjectItem(json->root, "transition");
    const char *style = node ? cJSON_GetStringValue(node) : "disperse";
    if (style && g_ascii_strcasecmp(style, "dissolve") == 0)
        look->transition = TRANSITION_DISSOLVE;
    else if (!style || g_ascii_strcasecmp(style, "disperse") != 0)
        return json_fail(json, node, error, "transition is \"dissolve\" or \"disperse\"");
    return true;
}

bool manifest_read(Look *look, LookFiles *files, GError **error)
{
    static const char *const KEYS[] = {"words",    "face",          "transition", "defaults",
                                       "palettes", "palette_cycle", "passes",     NULL};
    g_autofree char *text = look_files_read(files, look->path, error);
    g_autoptr(Json) json = text ? json_parse(text, look->path, 1, error) : NULL;
    if (!json || !json_check_keys(json, json->root, KEYS, error) ||
        !read_transition(look, json, error))
        return false;
    const cJSON *passes = cJSON_GetObjectItem(json->root, "passes");
    if (!passes)
        return json_fail(json, json->root, error, "a look needs \"passes\"");

    look_add_standard_params(look);
    return passes_read(look, files, json, passes, error) &&
           read_defaults(look, json, "face", "face/", error) &&
           read_defaults(look, json, "defaults", "", error) && read_palettes(look, json, error) &&
           read_lists(look, json, error);
}
