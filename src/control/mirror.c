#include "control/mirror.h"

// Changes that were not yet passed on, and values that differ, are changes in the new one too.
static void rebuild(Mirror *mirror, const Registry *source)
{
    g_autoptr(Registry) before = mirror->registry;
    g_autoptr(GHashTable) changed_before = mirror->changed;
    *mirror = (Mirror){registry_new(), source->shape, g_hash_table_new(NULL, NULL), true};
    FOR_EACH_PARAM (param, source->params) {
        Param *copy = registry_add_copy(mirror->registry, param->spec.address, param);
        copy->is_set = param->is_set;
        const Param *old = before ? registry_find(before, param->spec.address) : NULL;
        if (!old || !value_equal(&old->value, &copy->value) ||
            g_hash_table_contains(changed_before, old))
            g_hash_table_add(mirror->changed, copy);
    }
}

void mirror_update(Mirror *mirror, const Registry *source)
{
    if (!mirror->registry || mirror->shape != source->shape) {
        rebuild(mirror, source);
        return;
    }
    for (unsigned i = 0; i < source->params->len; i++) {
        const Param *param = source->params->pdata[i];
        Param *copy = mirror->registry->params->pdata[i];
        if (!value_equal(&copy->value, &param->value))
            g_hash_table_add(mirror->changed, copy);
        param_set(copy, &param->value);
        copy->is_set = param->is_set;
    }
}

void mirror_forget_changes(Mirror *mirror)
{
    g_hash_table_remove_all(mirror->changed);
    mirror->reshaped = false;
}

void mirror_clear(Mirror *mirror)
{
    g_clear_pointer(&mirror->registry, registry_free);
    g_clear_pointer(&mirror->changed, g_hash_table_unref);
}
