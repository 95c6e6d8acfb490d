#include "control/web/oscquery.h"

#include "control/osc_wire.h"
#include "param/coerce.h"

#include <math.h>
#include <string.h>

enum { ACCESS_NONE = 0, ACCESS_READ = 1, ACCESS_WRITE = 2 };

static const char *const REQUIRED[] = {"FULL_PATH", "CONTENTS", "TYPE", NULL};
static const char *const OPTIONAL[] = {"ACCESS", "VALUE",    "RANGE", "DESCRIPTION",
                                       "TAGS",   "CLIPMODE", NULL};

static int access_of(const Param *param)
{
    if (param->spec.flags & PARAM_READ_ONLY)
        return ACCESS_READ;
    return param->spec.flags & PARAM_ACTION ? ACCESS_WRITE : ACCESS_READ | ACCESS_WRITE;
}

// A list has a tag for each entry that it holds now.
static char *type_tags(const Param *param)
{
    switch (param->spec.type) {
    case PARAM_TRIGGER:
        return g_strdup("N");
    case PARAM_BOOL:
        return g_strdup("T");
    case PARAM_INT:
        return g_strdup("i");
    case PARAM_COLOR:
        return g_strdup("r");
    case PARAM_CHOICE:
    case PARAM_TEXT:
        return g_strdup("s");
    case PARAM_TEXTS:
        return g_strnfill(MAX(param->value.texts->len, 1), 's');
    default:
        return g_strnfill(MAX(param->value.count, 1), 'f');
    }
}

static uint32_t pack_color(const Command *command)
{
    uint32_t rgba = 0;
    for (unsigned i = 0; i < 4; i++) {
        double channel = i < command->args->len ? command_arg(command, i)->number : 1;
        rgba = rgba << 8 | (uint32_t)lround(CLAMP(channel, 0, 1) * 255);
    }
    return rgba;
}

static cJSON *as_array(cJSON *item)
{
    if (cJSON_IsArray(item))
        return item;
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(array, item);
    return array;
}

static cJSON *value_of(const Param *param)
{
    if (param->spec.type != PARAM_COLOR)
        return as_array(coerce_to_json(param, &param->value));
    g_autoptr(Command) command = coerce_to_command(param, false);
    g_autofree char *hex = g_strdup_printf("#%08X", pack_color(command));
    return as_array(cJSON_CreateString(hex));
}

static void add_choices(cJSON *node, const GPtrArray *choices)
{
    cJSON *range = cJSON_CreateObject();
    cJSON_AddItemToObject(
        range, "VALS", cJSON_CreateStringArray((const char *const *)choices->pdata, choices->len));
    cJSON_AddItemToObject(node, "RANGE", as_array(range));
}

static void add_limits(cJSON *node, const ParamSpec *spec, size_t count)
{
    cJSON *ranges = cJSON_AddArrayToObject(node, "RANGE");
    cJSON *modes = cJSON_AddArrayToObject(node, "CLIPMODE");
    for (size_t i = 0; i < count; i++) {
        cJSON *range = cJSON_CreateObject();
        cJSON_AddNumberToObject(range, "MIN", spec->min);
        cJSON_AddNumberToObject(range, "MAX", spec->max);
        cJSON_AddItemToArray(ranges, range);
        cJSON_AddItemToArray(modes, cJSON_CreateString("both"));
    }
}

static void describe(cJSON *node, const Param *param)
{
    g_autofree char *types = type_tags(param);
    cJSON_AddStringToObject(node, "TYPE", types);
    cJSON_SetNumberValue(cJSON_GetObjectItem(node, "ACCESS"), access_of(param));
    cJSON_AddStringToObject(node, "DESCRIPTION", param->spec.help ? param->spec.help : "");

    const char *tags[] = {param_type_name(param->spec.type), "continuous"};
    cJSON_AddItemToObject(node, "TAGS",
                          cJSON_CreateStringArray(tags, param_is_continuous(param) ? 2 : 1));

    bool is_empty_list = param->spec.type == PARAM_TEXTS && param->value.texts->len == 0;
    if (access_of(param) & ACCESS_READ && !is_empty_list)
        cJSON_AddItemToObject(node, "VALUE", value_of(param));
    if (param->spec.type == PARAM_CHOICE)
        add_choices(node, param->choices);
    else if (types[0] == 'f' || types[0] == 'i')
        add_limits(node, &param->spec, strlen(types));
}

static cJSON *node_new(const char *path)
{
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "FULL_PATH", *path ? path : "/");
    cJSON_AddNumberToObject(node, "ACCESS", ACCESS_NONE);
    return node;
}

// Finds the node at `path` in `nodes`, or makes it and its parents. One of those is there already.
static cJSON *node_at(GHashTable *nodes, const char *path)
{
    cJSON *node = g_hash_table_lookup(nodes, path);
    if (node)
        return node;
    const char *slash = strrchr(path, '/');
    g_autofree char *parent_path = g_strndup(path, slash - path);
    cJSON *parent = node_at(nodes, parent_path);
    cJSON *contents = cJSON_GetObjectItem(parent, "CONTENTS");
    node = node_new(path);
    cJSON_AddItemToObject(contents ? contents : cJSON_AddObjectToObject(parent, "CONTENTS"),
                          slash + 1, node);
    g_hash_table_insert(nodes, g_strdup(path), node);
    return node;
}

// The root's path is "". NULL if there is nothing at or below `path`.
static cJSON *tree_new(const Registry *registry, const char *path)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *top = NULL;
    FOR_EACH_PARAM (param, registry->params) {
        const char *rest = param->spec.address;
        if (!g_str_equal(rest, path) && !address_strip(&rest, path))
            continue;
        if (!top) {
            top = node_new(path);
            g_hash_table_insert(nodes, g_strdup(path), top);
        }
        describe(node_at(nodes, param->spec.address), param);
    }
    return top;
}

QueryStatus oscquery_ask(const Registry *registry, const char *path, const char *attribute,
                         cJSON **answer)
{
    size_t length = strlen(path);
    g_autofree char *address = g_ascii_strdown(path, length - g_str_has_suffix(path, "/"));
    g_autoptr(cJSON) node = tree_new(registry, address);
    if (!node)
        return QUERY_NOT_FOUND;
    if (!*attribute) {
        *answer = g_steal_pointer(&node);
        return QUERY_OK;
    }
    if (!g_strv_contains(REQUIRED, attribute) && !g_strv_contains(OPTIONAL, attribute))
        return QUERY_BAD_ATTRIBUTE;
    if (g_str_equal(attribute, "VALUE") &&
        !(cJSON_GetObjectItem(node, "ACCESS")->valueint & ACCESS_READ))
        return QUERY_NO_CONTENT;
    *answer = cJSON_CreateObject();
    cJSON *item = cJSON_DetachItemFromObject(node, attribute);
    if (item)
        cJSON_AddItemToObject(*answer, attribute, item);
    return QUERY_OK;
}

cJSON *oscquery_host_info(int osc_port)
{
    cJSON *info = cJSON_CreateObject();
    cJSON_AddStringToObject(info, "NAME", "Halation");
    cJSON_AddNumberToObject(info, "OSC_PORT", osc_port);
    cJSON_AddStringToObject(info, "OSC_TRANSPORT", "UDP");
    cJSON *extensions = cJSON_AddObjectToObject(info, "EXTENSIONS");
    for (const char *const *name = OPTIONAL; *name; name++)
        cJSON_AddTrueToObject(extensions, *name);
    cJSON_AddTrueToObject(extensions, "LISTEN");
    cJSON_AddTrueToObject(extensions, "PATH_CHANGED");
    cJSON_AddTrueToObject(extensions, "HTML");
    return info;
}

// For the tags that a Command cannot express: encodes one of the same size, and writes `tag` in.
static GBytes *encode_as(const Command *stand_in, char tag)
{
    size_t size = 0;
    char *packet = g_bytes_unref_to_data(osc_encode(stand_in), &size);
    char *tags = packet + (strlen(packet) / 4 + 1) * 4;
    tags[1] = tag;
    return g_bytes_new_take(packet, size);
}

GBytes *oscquery_encode(const Registry *registry, const Command *command)
{
    const Param *param = registry_find(registry, command->address);
    if (!param || command->args->len == 0)
        return osc_encode(command);
    g_autoptr(Command) stand_in = command_new(command->address);
    if (param->spec.type == PARAM_BOOL)
        return encode_as(stand_in, command_arg(command, 0)->number != 0 ? 'T' : 'F');
    if (param->spec.type == PARAM_COLOR) {
        Arg rgba = {.number = (int32_t)pack_color(command), .is_whole = true};
        g_array_append_val(stand_in->args, rgba);
        return encode_as(stand_in, 'r');
    }
    return osc_encode(command);
}
