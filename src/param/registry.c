#include "param/registry.h"

#include "base/nearest.h"
#include "param/pattern.h"

#include <string.h>

enum { NAME_LIMIT = 48 };

Registry *registry_new(void)
{
    Registry *registry = g_new0(Registry, 1);
    registry->params = g_ptr_array_new_with_free_func((GDestroyNotify)param_free);
    registry->by_address = g_hash_table_new(g_str_hash, g_str_equal);
    registry->trunks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return registry;
}

void registry_free(Registry *registry)
{
    g_hash_table_unref(registry->trunks);
    g_hash_table_unref(registry->by_address);
    g_ptr_array_unref(registry->params);
    g_free(registry);
}

static char *trunk_of(const char *address)
{
    return g_strndup(address, *address ? 1 + strcspn(address + 1, "/") : 0);
}

Param *registry_declare(Registry *registry, const char *prefix, const ParamSpec *spec, void *owner)
{
    g_autofree char *address = g_strconcat(prefix, spec->address, NULL);
    Param *param = registry_find(registry, address);
    registry->shape++;
    if (param) {
        param_redeclare(param, spec);
        return param;
    }
    param = param_new(address, spec, owner);
    g_ptr_array_add(registry->params, param);
    g_hash_table_insert(registry->by_address, (char *)param->spec.address, param);
    g_hash_table_add(registry->trunks, trunk_of(param->spec.address));
    return param;
}

void registry_declare_table(Registry *registry, const char *prefix, const ParamSpec *table,
                            int count, void *owner, Param **params)
{
    for (int i = 0; i < count; i++) {
        Param *param = registry_declare(registry, prefix, &table[i], owner);
        if (params)
            params[i] = param;
    }
}

Param *registry_add_copy(Registry *registry, const char *address, const Param *like)
{
    ParamSpec spec = like->spec;
    spec.address = address;
    spec.initial_text = spec.initial.text;
    spec.choices = NULL;
    Param *param = registry_declare(registry, "", &spec, NULL);
    g_ptr_array_unref(param->choices);
    param->choices = g_ptr_array_ref(like->choices);
    param_set(param, &like->value);
    return param;
}

void registry_prune(Registry *registry, const char *prefix, GHashTable *kept)
{
    for (unsigned i = registry->params->len; i-- > 0;) {
        Param *param = registry->params->pdata[i];
        const char *address = param->spec.address;
        if (address_strip(&address, prefix) && !(kept && g_hash_table_contains(kept, param))) {
            g_hash_table_remove(registry->by_address, param->spec.address);
            g_ptr_array_remove_index(registry->params, i);
            registry->shape++;
        }
    }
}

Param *registry_find(const Registry *registry, const char *address)
{
    return g_hash_table_lookup(registry->by_address, address);
}

Param *registry_require(const Registry *registry, const char *address, GError **error)
{
    Param *found = registry_find(registry, address);
    if (found || !error)
        return found;
    Nearest nearest = {.wanted = address};
    FOR_EACH_PARAM (param, registry->params)
        nearest_offer(&nearest, param->spec.address);
    error_format(error, "unknown address %.*s; did you mean %s?", ADDRESS_LIMIT, address,
                 nearest.best);
    return NULL;
}

// The picture waits while a pattern is tried on every address.
static bool check_pattern(const char *pattern, GError **error)
{
    int wildcards = 0;
    int commas = 0;
    for (const char *c = pattern; *c; c++) {
        wildcards += *c == '*' || *c == '{';
        commas += *c == ',';
        if ((*c == '[' || *c == '{') && c[strcspn(c, "]}/")] != (*c == '[' ? ']' : '}'))
            return error_set(error, "%.*s: a bracket is not closed", ADDRESS_LIMIT, pattern);
    }
    if (wildcards > WILDCARD_LIMIT || commas > COMMA_LIMIT || strlen(pattern) > ADDRESS_LIMIT)
        return error_set(error,
                         "%.40s: a pattern is limited to %d bytes, %d commas, and %d of * and {}",
                         pattern, ADDRESS_LIMIT, COMMA_LIMIT, WILDCARD_LIMIT);
    return true;
}

GPtrArray *registry_match(const Registry *registry, const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    if (!address_is_pattern(pattern)) {
        g_ptr_array_add(matches, registry_require(registry, pattern, error));
        return matches->pdata[0] ? g_steal_pointer(&matches) : NULL;
    }
    if (!check_pattern(pattern, error))
        return NULL;
    FOR_EACH_PARAM (param, registry->params) {
        const char *address = param->spec.address + (*pattern != '/');
        if (!(param->spec.flags & PARAM_ACTION) && pattern_matches(pattern, address))
            g_ptr_array_add(matches, param);
    }
    if (matches->len == 0) {
        error_format(error, "%s matches no parameter", pattern);
        return NULL;
    }
    return g_steal_pointer(&matches);
}

bool registry_has_branch(const Registry *registry, const char *prefix)
{
    g_autofree char *trunk = trunk_of(prefix);
    if (*trunk && !g_hash_table_contains(registry->trunks, trunk))
        return false;
    FOR_EACH_PARAM (param, registry->params) {
        const char *address = param->spec.address;
        if (address_strip(&address, prefix))
            return true;
    }
    return registry_find(registry, prefix) != NULL;
}

Route address_route(const char *address)
{
    Route route = {.glides = address_strip(&address, "/glide")};
    route.normalised = address_strip(&address, "/norm");
    route.address = address;
    return route;
}

bool address_is_pattern(const char *address)
{
    return strpbrk(address, "*?[{") || strstr(address, "//");
}

bool address_strip(const char **address, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*address, prefix, length) != 0 || (*address)[length] != '/')
        return false;
    *address += length;
    return true;
}

bool address_check_name(const char *name, GError **error)
{
    size_t length = strlen(name);
    if (length == 0 || length > NAME_LIMIT ||
        strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-") != length)
        return error_set(error,
                         "\"%.60s\" cannot be part of an OSC address; use up to %d plain letters, "
                         "digits, _ and -",
                         name, NAME_LIMIT);
    return true;
}
