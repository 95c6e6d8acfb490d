#include "param/param.h"

#include <string.h>

static const struct {
    const char *name;
    int count;
} TYPES[] = {
    [PARAM_TRIGGER] = {"trigger", 0}, [PARAM_BOOL] = {"bool", 1},   [PARAM_INT] = {"int", 1},
    [PARAM_FLOAT] = {"float", 1},     [PARAM_VEC2] = {"vec2", 2},   [PARAM_VEC3] = {"vec3", 3},
    [PARAM_VEC4] = {"vec4", 4},       [PARAM_COLOR] = {"color", 4}, [PARAM_FLOATS] = {"floats", 0},
    [PARAM_CHOICE] = {"choice", 0},   [PARAM_TEXT] = {"text", 0},   [PARAM_TEXTS] = {"texts", 0},
};

const char *param_type_name(ParamType type)
{
    return TYPES[type].name;
}

int param_type_count(ParamType type)
{
    return TYPES[type].count;
}

bool param_has_range(const Param *param)
{
    return param->spec.type >= PARAM_BOOL && param->spec.type <= PARAM_FLOATS;
}

bool param_is_continuous(const Param *param)
{
    return param->spec.type >= PARAM_FLOAT && param->spec.type <= PARAM_COLOR &&
           !(param->spec.flags & (PARAM_ACTION | PARAM_READ_ONLY | PARAM_FIXED));
}

static void replace(Value *target, const Value *source)
{
    Value copy = value_copy(source);
    value_clear(target);
    *target = copy;
}

static Value initial_value(const ParamSpec *spec)
{
    if (spec->type == PARAM_TEXT || spec->type == PARAM_CHOICE)
        return value_of_text(spec->initial_text ? spec->initial_text : "");
    if (spec->type == PARAM_TEXTS && !spec->initial.texts)
        return (Value){.texts = names_new()};
    Value value = value_copy(&spec->initial);
    if (spec->type != PARAM_FLOATS)
        value.count = param_type_count(spec->type);
    return value;
}

void param_redeclare(Param *param, const ParamSpec *spec)
{
    ParamSpec old = param->spec;
    param->spec = *spec;
    param->spec.address = old.address;
    param->spec.help = g_strdup(spec->help);
    param->spec.initial = initial_value(spec);
    param->spec.initial_text = NULL;
    if (spec->type == PARAM_TRIGGER)
        param->spec.flags |= PARAM_ACTION;
    if (spec->type == PARAM_BOOL || spec->type == PARAM_COLOR) {
        param->spec.min = 0;
        param->spec.max = 1;
    }
    g_free((char *)old.help);
    value_clear(&old.initial);

    if (!param->is_set || old.type != spec->type)
        param_reset(param);
    for (int i = 0; param->is_set && i < param->value.count; i++)
        param->value.number[i] = CLAMP(param->value.number[i], param->spec.min, param->spec.max);
    if (spec->choices) {
        GPtrArray *choices = names_new();
        for (const char *const *choice = spec->choices; *choice; choice++)
            g_ptr_array_add(choices, g_strdup(*choice));
        param_set_choices(param, choices, spec->initial_text);
    }
}

Param *param_new(const char *address, const ParamSpec *spec, void *owner)
{
    Param *param = g_new0(Param, 1);
    param->spec.address = g_ascii_strdown(address, -1);
    param->owner = owner;
    param->choices = names_new();
    param_redeclare(param, spec);
    return param;
}

void param_free(Param *param)
{
    g_free((char *)param->spec.address);
    g_free((char *)param->spec.help);
    value_clear(&param->spec.initial);
    value_clear(&param->value);
    g_ptr_array_unref(param->choices);
    g_free(param);
}

void param_set_choices(Param *param, GPtrArray *choices, const char *initial)
{
    g_ptr_array_unref(param->choices);
    param->choices = choices;
    value_clear(&param->spec.initial);
    int index = initial ? names_find(choices, initial) : 0;
    param->spec.initial = value_of_text(choices->pdata[MAX(index, 0)]);
    if (!param->is_set || param_choice(param) < 0)
        param_reset(param);
}

void param_set(Param *param, const Value *value)
{
    replace(&param->value, value);
    param->is_set = true;
    param->fade.end = 0;
}

void param_set_number(Param *param, double number)
{
    Value value = value_of_number(number);
    param_set(param, &value);
}

void param_set_text(Param *param, const char *text)
{
    g_auto(Value) value = value_of_text(text);
    param_set(param, &value);
}

void param_step_choice(Param *param)
{
    int next = wrap_index(param_choice(param) + 1, param->choices->len);
    param_set_text(param, param->choices->pdata[next]);
}

void param_reset(Param *param)
{
    param_set(param, &param->spec.initial);
    param->is_set = false;
}

void param_take(Param *param, const Event *event)
{
    if (!(param->spec.flags & PARAM_ACTION))
        param_set(param, event->value);
    if (param->spec.act)
        param->spec.act(param->owner, event);
}

void param_follow(Param *param, const Value *value)
{
    if (!param->is_set)
        replace(&param->value, value);
}

void param_follow_number(Param *param, double number)
{
    Value value = value_of_number(number);
    param_follow(param, &value);
}

void param_follow_text(Param *param, const char *text)
{
    if (strcmp(param->value.text, text) == 0)
        return;
    g_auto(Value) value = value_of_text(text);
    param_follow(param, &value);
}
