#include "show/look_state.h"

#include "show/fade.h"

#include <float.h>
#include <math.h>

// A shader that starts to draw this soon after one of its triggers still gets it.
static const double FRESH_PRESS = 0.5;

typedef struct {
    unsigned count;
    double time;
} Presses;

LookState *look_state_new(void)
{
    LookState *state = g_new0(LookState, 1);
    state->added = additions_new();
    state->phases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    state->presses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return state;
}

void look_state_free(LookState *state)
{
    look_unref(state->look);
    g_free(state->params);
    g_free(state->turning);
    palettes_clear(&state->palettes);
    additions_clear(&state->added);
    g_hash_table_unref(state->phases);
    g_hash_table_unref(state->presses);
    g_free(state);
}

static const Param *rate_param(const LookState *state, unsigned rate)
{
    return state->params[g_array_index(state->look->rates, int, rate)];
}

static void press(void *owner, const Event *event)
{
    Presses *presses = owner;
    *presses = (Presses){presses->count + 1, event->at.now};
}

static void *kept_for(GHashTable *table, const Param *param, size_t size)
{
    if (!g_hash_table_contains(table, param->spec.address))
        g_hash_table_insert(table, g_strdup(param->spec.address), g_malloc0(size));
    return g_hash_table_lookup(table, param->spec.address);
}

// Declaring again ends a fade and resets what was not set, and neither may show.
static Param *declare_param(Registry *registry, const char *prefix, const LookState *state,
                            int index)
{
    const Look *look = state->look;
    ParamSpec spec = look_param(look, index)->spec;
    spec.initial_text = spec.initial.text;
    spec.act = spec.type == PARAM_TRIGGER ? press : NULL;
    g_autofree char *address = g_strconcat(prefix, spec.address, NULL);
    const Param *known = registry_find(registry, address);
    if (!known || known->spec.type != spec.type || !param_is_continuous(known)) {
        Param *param = registry_declare(registry, prefix, &spec, NULL);
        if (spec.type == PARAM_CHOICE)
            param_set_choices(param, g_ptr_array_ref(look_param(look, index)->choices),
                              spec.initial_text);
        return param;
    }

    Fade fade = known->fade;
    Value shown = known->value;
    Param *param = registry_declare(registry, prefix, &spec, NULL);
    if (palettes_govern(look, &state->added, index))
        param_follow(param, &shown);
    param->fade = fade;
    return param;
}

static void declare_all(LookState *state, Registry *registry, Look *look, const char *prefix,
                        bool in_slot)
{
    look_ref(look);
    g_clear_pointer(&state->look, look_unref);
    state->look = look;
    state->params = g_renew(Param *, state->params, look->params->len);
    for (int i = 0; i < (int)look->params->len; i++) {
        Param *own = look->params->pdata[i]; // which only ever holds the default
        bool is_left_out = in_slot && (i < LOOK_STANDARD_PARAMS ||
                                       look_name_is_taken(own->spec.address + 1, true));
        Param *param = state->params[i] =
            is_left_out ? own : declare_param(registry, prefix, state, i);
        if (param->spec.act == press)
            param->owner = kept_for(state->presses, param, sizeof(Presses));
    }
    state->turning = g_renew(Phase *, state->turning, look->rates->len);
    for (unsigned i = 0; i < look->rates->len; i++)
        state->turning[i] = kept_for(state->phases, rate_param(state, i), 4 * sizeof(Phase));
}

void look_state_insert(LookState *state, Registry *registry, Look *look, const char *prefix)
{
    declare_all(state, registry, look, prefix, true);
}

void look_state_install(LookState *state, Registry *registry, Look *look)
{
    g_autofree char *prefix = g_strconcat("/", look->name, NULL);
    bool has_addresses = state->look != NULL;
    declare_all(state, registry, look, prefix, false);
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < look->params->len; i++)
        g_hash_table_add(declared, state->params[i]);
    palettes_declare(&state->palettes, registry, look, state->params, &state->added, declared);
    if (has_addresses) // or each of many looks would search the addresses of all before it
        registry_prune(registry, prefix, declared);
}

void look_state_set_additions(LookState *state, Registry *registry, Additions added, double now,
                              double start, double end)
{
    g_auto(Additions) before = state->added;
    state->added = added;
    if (names_equal(before.names, added.names) && names_equal(before.fields, added.fields))
        return;
    const Look *look = state->look;
    for (int i = 0; i < (int)look->params->len; i++) {
        if (palettes_govern(look, &before, i) != palettes_govern(look, &added, i))
            state->params[i]->fade = fade_from(state->params[i], now, start, end);
    }
    look_state_install(state, registry, state->look);
}

void look_state_settle_rates(LookState *state, const Modulation *modulation, double now)
{
    for (unsigned i = 0; i < state->look->rates->len; i++) {
        const Param *param = rate_param(state, i);
        double rates[4];
        live_numbers(modulation, param, now, rates);
        for (int n = 0; n < param->value.count; n++)
            phase_set_rate(&state->turning[i][n], now, rates[n]);
    }
}

bool look_state_has_moving_rate(const LookState *state, const Modulation *modulation, double time)
{
    for (unsigned i = 0; i < state->look->rates->len; i++) {
        if (live_is_moving(modulation, rate_param(state, i), time))
            return true;
    }
    return false;
}

Shape look_state_burst_shape(const LookState *state, const Modulation *modulation, double time)
{
    return (Shape){.rise = live_number(modulation, state->params[LOOK_DISPERSE_IN], time),
                   .fall = live_number(modulation, state->params[LOOK_DISPERSE_OUT], time)};
}

Shape look_state_word_shape(const LookState *state, const Modulation *modulation, double time)
{
    double blend = live_number(modulation, state->params[LOOK_BLEND_SEC], time);
    if (state->look->transition == TRANSITION_DISSOLVE)
        return shape_even(blend);
    Shape shape = look_state_burst_shape(state, modulation, time);
    shape.blend = blend;
    return shape;
}

static void read_param(const LookState *state, const Modulation *modulation, int index, double time,
                       float out[static 4])
{
    const Param *param = state->params[index];
    if (param->spec.type == PARAM_CHOICE) {
        out[0] = look_menu_number(state->look, index, param);
    } else if (param->spec.act == press) {
        const Presses *presses = param->owner;
        out[PRESS_COUNT] = (float)(presses->count % (1 << FLT_MANT_DIG));
        out[PRESS_IS_FRESH] = (float)(presses->count && time < presses->time + FRESH_PRESS);
    } else {
        double numbers[4];
        live_numbers(modulation, param, time, numbers);
        for (int n = 0; n < 4; n++)
            out[n] = (float)numbers[n];
    }
}

Scene *look_state_evaluate(const LookState *state, const Modulation *modulation, double time,
                           bool still)
{
    Scene *scene = scene_new(state->look);
    scene->clock = time;
    scene->is_still = still;
    for (int i = 0; i < (int)state->look->params->len; i++)
        read_param(state, modulation, i, time, scene->params[i].value);
    for (unsigned i = 0; !still && i < state->look->rates->len; i++) {
        float *out = scene->params[g_array_index(state->look->rates, int, i)].phase;
        for (int n = 0; n < 4; n++)
            out[n] = (float)fmod(phase_at(&state->turning[i][n], time), 2 * M_PI);
    }
    return scene;
}
