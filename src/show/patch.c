#include "show/patch.h"

#include "base/json_tree.h"
#include "base/path.h"
#include "param/coerce.h"
#include "show/fade.h"

#include <math.h>
#include <string.h>

Patch *patch_new(void)
{
    Patch *patch = g_new(Patch, 1);
    patch->values = registry_new();
    patch->unknown = cJSON_CreateObject();
    patch->warnings = names_new();
    return patch;
}

void patch_free(Patch *patch)
{
    registry_free(patch->values);
    cJSON_Delete(patch->unknown);
    g_ptr_array_unref(patch->warnings);
    g_free(patch);
}

void patch_report(const Patch *patch, Report *report)
{
    for (unsigned i = 0; i < patch->warnings->len; i++)
        report_mishap(report, patch->warnings->pdata[i]);
}

Patch *patch_capture(const Show *show, const cJSON *strays)
{
    Patch *patch = patch_new();
    FOR_EACH_PARAM (param, show->registry->params) {
        if ((param->spec.flags & PARAM_SAVED) &&
            (param->is_set || param->worth_saving || walk_needs_saved(&show->walk, param)))
            registry_add_copy(patch->values, param->spec.address, param);
    }
    if (strays)
        json_tree_fill(patch->unknown, strays);
    return patch;
}

char *patch_name_of(const char *path)
{
    char *name = g_filename_display_basename(path);
    if (path_has_suffix(name, ".json"))
        *strrchr(name, '.') = '\0';
    return name;
}

Additions patch_additions(const Patch *patch, const Look *look)
{
    Additions added = additions_new();
    g_autofree char *prefix = g_strdup_printf("/%s/palettes", look->name);
    FOR_EACH_PARAM (param, patch->values->params) {
        const char *rest = param->spec.address;
        if (added.names->len > PALETTE_LIMIT) // enough to refuse it
            break;
        if (!address_strip(&rest, prefix))
            continue;
        g_autofree char *name = g_strndup(rest + 1, strcspn(rest + 1, "/"));
        const char *field = rest + 1 + strlen(name);
        if (names_find(look->palette_names, name) < 0 && names_find(added.names, name) < 0)
            g_ptr_array_add(added.names, g_steal_pointer(&name));
        if (look_find_field(look, look_find_param(look, field + 1)) < 0 &&
            names_find(added.fields, field) < 0)
            g_ptr_array_add(added.fields, g_strdup(field));
    }
    return added;
}

static bool is_unedited(const Param *now, const Param *before)
{
    return now && before ? value_equal(&now->value, &before->value) : now == before;
}

// A look may have been reloaded since the patch was read.
static bool still_fits(const Param *setting, const Param *param)
{
    return setting->spec.type == param->spec.type &&
           (param->spec.type != PARAM_CHOICE ||
            names_find(param->choices, param_text(setting)) >= 0);
}

static void assign(Param *param, const Param *setting, Moment at, double seconds)
{
    double start = fmax(at.now, at.land);
    Fade fade = fade_from(param, at.now, start, start + seconds);
    bool follows = !param->is_set && !setting;
    if (follows && param_is_continuous(param) && seconds <= 0)
        return; // if it follows a palette, it changes with the word
    if (setting && still_fits(setting, param))
        param_set(param, &setting->value);
    else if (!follows)
        param_reset(param);
    if (param_is_continuous(param) && !at.instant)
        param->fade = fade;
}

static bool needs_assigning(const Param *param, const Patch *patch, const Patch *before)
{
    const char *address = param->spec.address;
    return (param->spec.flags & PARAM_SAVED) &&
           !(before && is_unedited(registry_find(patch->values, address),
                                   registry_find(before->values, address)));
}

// The shaders go first, since they bring the addresses of their inputs. Returns as inserts_fill.
static unsigned fill_inserts(Show *show, const Patch *patch, const Patch *before, Moment at)
{
    for (int i = 0; i < INSERT_COUNT; i++) {
        Param *shader = show->inserts.slots[i].controls[INSERT_SHADER];
        if (needs_assigning(shader, patch, before))
            assign(shader, registry_find(patch->values, shader->spec.address), at, 0);
    }
    return inserts_fill(&show->inserts);
}

void patch_apply(Show *show, const Patch *patch, const Patch *before, Moment at, double fade)
{
    double start = fmax(at.now, at.land);
    double end = at.instant ? at.now : start + fade;
    GHashTableIter looks;
    g_hash_table_iter_init(&looks, show->looks);
    for (void *state; g_hash_table_iter_next(&looks, NULL, &state);)
        look_state_set_additions(state, show->registry,
                                 patch_additions(patch, ((LookState *)state)->look), at.now, start,
                                 end);
    modulation_find_targets(&show->modulation);

    bool fades = end > start;
    if (fades)
        inserts_prepare_fade(&show->inserts, at.now);
    unsigned refilled = fill_inserts(show, patch, before, at);
    FOR_EACH_PARAM (param, show->registry->params) {
        const char *name = NULL;
        int slot = inserts_find_input(&show->inserts, param->spec.address, &name);
        bool is_new = slot >= 0 && refilled & 1U << slot;
        if (needs_assigning(param, patch, is_new ? NULL : before))
            assign(param, registry_find(patch->values, param->spec.address), at, is_new ? 0 : fade);
    }
    if (fades)
        inserts_fade(&show->inserts, refilled, start, end);
    show->walk.restart = !before;
    show->stage.next_crossfade = fade;
}

void patch_put_setting(cJSON *tree, const Param *setting)
{
    const char *address = setting->spec.address;
    const char *last_slash = strrchr(address, '/');
    g_autofree char *branch = g_strndup(address, last_slash - address);
    json_tree_put(tree, branch, last_slash + 1, coerce_to_json(setting, &setting->value));
}

char *patch_to_text(const Patch *patch)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", PATCH_VERSION);
    FOR_EACH_PARAM (setting, patch->values->params)
        patch_put_setting(root, setting);
    json_tree_fill(root, patch->unknown);
    return json_print(root);
}
