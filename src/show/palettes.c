#include "show/palettes.h"

#include "show/fade.h"

#include <math.h>
#include <string.h>

static void choose_next(void *owner, const Event *event G_GNUC_UNUSED)
{
    param_step_choice(((Palettes *)owner)->choice);
}

static bool vet_cycle(void *owner, const Event *event, GError **error)
{
    return names_check(event->value->texts, ((Palettes *)owner)->choice->choices, error);
}

enum { CHOICE, NEXT, CYCLE, PARAM_COUNT };

// clang-format off
static const ParamSpec PARAMS[] = {
    [CHOICE] = {"/palette", PARAM_CHOICE, PARAM_SAVED | PARAM_ON_BEAT,
        .help = "The colour world; once set, it stays until /reset"},
    [NEXT] = {"/palette/next", PARAM_TRIGGER, PARAM_ON_BEAT, .act = choose_next,
        .help = "Set the next palette"},
    [CYCLE] = {"/palette_cycle", PARAM_TEXTS, PARAM_SAVED, .vet = vet_cycle,
        .help = "The palettes that change with the words; empty means all"},
};
// clang-format on

Additions additions_new(void)
{
    return (Additions){.names = names_new(), .fields = names_new()};
}

void additions_clear(Additions *added)
{
    g_clear_pointer(&added->names, g_ptr_array_unref);
    g_clear_pointer(&added->fields, g_ptr_array_unref);
}

bool palettes_govern(const Look *look, const Additions *added, int index)
{
    const Param *param = look_param(look, index);
    return look_find_field(look, index) >= 0 ||
           (param_is_continuous(param) && names_find(added->fields, param->spec.address) >= 0);
}

const ParamSpec *palettes_find_setting(const char *address)
{
    for (int i = 0; i < PARAM_COUNT; i++) {
        if ((PARAMS[i].flags & PARAM_SAVED) && strcmp(address, PARAMS[i].address) == 0)
            return &PARAMS[i];
    }
    return NULL;
}

// The indexes of the look's own fields, and then of those added.
static GArray *list_columns(const Look *look, const Additions *added)
{
    GArray *columns = g_array_copy(look->fields);
    for (int i = 0; i < (int)look->params->len; i++) {
        if (look_find_field(look, i) < 0 && palettes_govern(look, added, i))
            g_array_append_val(columns, i);
    }
    return columns;
}

static void declare_row(Palettes *palettes, Registry *registry, const Look *look,
                        const GArray *columns, unsigned row, const char *name)
{
    g_autofree char *prefix = g_strdup_printf("/%s/palettes/%s", look->name, name);
    bool is_added = row >= look->palette_names->len;
    for (unsigned column = 0; column < columns->len; column++) {
        ParamSpec spec = look_param(look, g_array_index(columns, int, column))->spec;
        spec.flags |= PARAM_FIXED;
        if (!is_added && column < look->fields->len)
            spec.initial = g_array_index(look->palettes, Value, row * look->fields->len + column);
        Param *param = registry_declare(registry, prefix, &spec, NULL);
        // At least one field, or the palette would be missing from the patch.
        param->worth_saving = is_added && column < MAX(look->fields->len, 1);
        g_ptr_array_add(palettes->table, param);
    }
}

void palettes_declare(Palettes *palettes, Registry *registry, const Look *look, Param **params,
                      const Additions *added, GHashTable *declared)
{
    g_autofree char *showing = g_steal_pointer(&palettes->showing);
    Timeline change = palettes->change;
    palettes_clear(palettes);
    g_autoptr(GArray) columns = list_columns(look, added);
    if (columns->len == 0)
        return;
    palettes->showing = g_steal_pointer(&showing);
    palettes->change = change;
    palettes->fields = g_ptr_array_new();
    palettes->table = g_ptr_array_new();
    for (unsigned i = 0; i < columns->len; i++)
        g_ptr_array_add(palettes->fields, params[g_array_index(columns, int, i)]);

    g_autofree char *prefix = g_strconcat("/", look->name, NULL);
    Param *own[PARAM_COUNT];
    for (int i = 0; i < PARAM_COUNT; i++) {
        ParamSpec spec = PARAMS[i];
        if (i == CYCLE)
            spec.initial.texts = look->palette_cycle;
        own[i] = registry_declare(registry, prefix, &spec, palettes);
        g_hash_table_add(declared, own[i]);
    }
    palettes->choice = own[CHOICE];
    palettes->cycle = own[CYCLE];

    GPtrArray *names = names_new();
    names_merge(names, look->palette_names);
    names_merge(names, added->names);
    param_set_choices(palettes->choice, names, NULL);
    for (unsigned row = 0; row < names->len; row++)
        declare_row(palettes, registry, look, columns, row, names->pdata[row]);
    FOR_EACH_PARAM (param, palettes->table)
        g_hash_table_add(declared, param);
    if (palettes_has(palettes, palettes->showing))
        param_follow_text(palettes->choice, palettes->showing);
}

void palettes_clear(Palettes *palettes)
{
    g_clear_pointer(&palettes->fields, g_ptr_array_unref);
    g_clear_pointer(&palettes->table, g_ptr_array_unref);
    g_free(palettes->showing);
    *palettes = (Palettes){0};
}

bool palettes_has(const Palettes *palettes, const char *name)
{
    return name && palettes->choice && names_find(palettes->choice->choices, name) >= 0;
}

const char *palettes_step(const Palettes *palettes, const char *name, int steps)
{
    if (!palettes->choice)
        return "";
    const GPtrArray *all = palettes->choice->choices;
    const GPtrArray *cycle = palettes->cycle->value.texts->len ? palettes->cycle->value.texts : all;
    int place = names_find(cycle, name);
    place = place < 0 ? 0 : place + steps;
    // A name may have gone from the look since the cycle was set.
    for (unsigned tries = 0; tries < cycle->len; tries++, place += steps < 0 ? -1 : 1) {
        int known = names_find(all, cycle->pdata[wrap_index(place, cycle->len)]);
        if (known >= 0)
            return all->pdata[known];
    }
    return all->pdata[0];
}

static void begin_fade(Param *field, double now, const Timeline *timeline)
{
    // A longer fade, which a patch began, keeps its own time.
    bool outlasts = field->fade.end > timeline->end && !field->fade.eased;
    field->fade = outlasts ? fade_from(field, now, fmax(now, field->fade.start), field->fade.end)
                           : fade_from(field, now, now, timeline->end);
    field->fade.eased = !outlasts;
}

void palettes_show(Palettes *palettes, double now, const Timeline *timeline)
{
    if (!palettes->choice || g_strcmp0(param_text(palettes->choice), palettes->showing) == 0)
        return;
    FOR_EACH_PARAM (field, palettes->fields) {
        if (palettes->showing && !field->is_set)
            begin_fade(field, now, timeline);
    }
    palettes->change = *timeline;
    g_free(palettes->showing);
    palettes->showing = g_strdup(param_text(palettes->choice));
}

void palettes_settle(Palettes *palettes, double now)
{
    if (!palettes->showing)
        return;
    // A palette that has gone leaves the fields as they are, until the next is shown.
    int row = names_find(palettes->choice->choices, palettes->showing);
    unsigned cell = row * palettes->fields->len;
    FOR_EACH_PARAM (field, palettes->fields) {
        if (field->fade.eased && fade_is_running(field, now))
            timeline_blend_times(&palettes->change, now, &field->fade.start, &field->fade.end);
        const Param *source = row < 0 ? field : palettes->table->pdata[cell++];
        if (!field->is_set)
            memmove(field->value.number, source->value.number, sizeof field->fade.from);
    }
}
