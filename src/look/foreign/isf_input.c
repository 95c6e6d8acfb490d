#include "look/foreign/isf_input.h"

#include <math.h>

static const struct {
    const char *name;
    IsfType type;
    ParamType param;
} TYPES[] = {
    {"float", ISF_VALUE, PARAM_FLOAT},
    {"bool", ISF_VALUE, PARAM_BOOL},
    {"long", ISF_VALUE, PARAM_INT},
    {"int", ISF_VALUE, PARAM_INT},
    {"point2D", ISF_VALUE, PARAM_VEC2},
    {"color", ISF_VALUE, PARAM_COLOR},
    {"event", ISF_VALUE, PARAM_TRIGGER},
    {"image", ISF_IMAGE, 0},
    {"audio", ISF_WAVE, 0},
    {"audioFFT", ISF_SPECTRUM, 0},
};

static const double INT_LIMIT = 1 << 24; // which a float holds exactly

// Of a list, or a lone number that stands for all.
static double component(const cJSON *input, const char *key, int index)
{
    const cJSON *node = isf_member(input, key);
    return isf_number(cJSON_IsArray(node) ? cJSON_GetArrayItem(node, index) : node);
}

static double guess_top(ParamType type, double least)
{
    double usual = type == PARAM_INT ? 10 : 1;
    return least > usual ? 2 * least : usual;
}

// One range holds all the components. It grows to take in the default, which is what its author
// saw.
static void read_numbers(IsfInput *input, const cJSON *node)
{
    ParamSpec *spec = &input->spec;
    spec->min = spec->max = NAN;
    input->has_range = true;
    for (int i = 0; i < param_type_count(spec->type); i++) {
        double low = component(node, "MIN", i);
        double high = component(node, "MAX", i);
        double initial = component(node, "DEFAULT", i);
        input->has_range &= !isnan(high);
        if (isnan(low))
            low = fmin(2 * fmin(initial, high), 0);
        if (isnan(high))
            high = guess_top(spec->type, fmax(initial, low));
        if (isnan(initial))
            initial = spec->type == PARAM_FLOAT ? (low + high) / 2 : fmin(fmax(0, low), high);
        spec->initial.number[i] = initial;
        spec->min = fmin(spec->min, fmin(initial, fmin(low, high)));
        spec->max = fmax(spec->max, fmax(initial, fmax(low, high)));
    }
    if (spec->type == PARAM_INT) {
        spec->min = CLAMP(floor(spec->min), -INT_LIMIT, INT_LIMIT);
        spec->max = CLAMP(ceil(spec->max), -INT_LIMIT, INT_LIMIT);
        spec->initial.number[0] = CLAMP(trunc(spec->initial.number[0]), spec->min, spec->max);
    }
    if (spec->max == spec->min)
        spec->max += fmax(fabs(spec->max), 1);
}

static void read_color(ParamSpec *spec, const cJSON *node)
{
    for (int i = 0; i < 4; i++) {
        double part = component(node, "DEFAULT", i);
        spec->initial.number[i] = isnan(part) ? i == 3 : CLAMP(part, 0, 1);
    }
}

// In the form in which a choice is looked up: with _ for a space.
static char *name_choice(const GPtrArray *taken, const char *label, double number)
{
    g_autofree char *valid = g_utf8_make_valid(label ? label : "", -1);
    g_autofree char *plain =
        g_utf8_substring(g_strstrip(valid), 0, MIN(g_utf8_strlen(valid, -1), 60));
    char *name = *plain ? g_ascii_strdown(g_strdelimit(plain, " \t\n", '_'), -1)
                        : g_strdup_printf("%.0f", number);
    while (names_find(taken, name) >= 0) {
        g_autofree char *repeated = name;
        name = g_strdup_printf("%s_%u", repeated, taken->len);
    }
    return name;
}

static void read_menu(IsfInput *input, const cJSON *node)
{
    const cJSON *values = isf_member(node, "VALUES");
    const cJSON *labels = isf_member(node, "LABELS");
    int count = MIN(cJSON_GetArraySize(values ? values : labels), ISF_MENU_LIMIT);
    if (count == 0)
        return;
    input->labels = names_new();
    input->numbers = g_array_new(false, false, sizeof(float));
    input->spec = (ParamSpec){.type = PARAM_CHOICE, .flags = PARAM_SAVED, .help = input->spec.help};
    double initial = component(node, "DEFAULT", 0);
    for (int i = 0; i < count; i++) {
        double number = isf_number(cJSON_GetArrayItem(values, i));
        number = isnan(number) ? i : CLAMP(trunc(number), -INT_LIMIT, INT_LIMIT);
        const char *label = cJSON_GetStringValue(cJSON_GetArrayItem(labels, i));
        g_ptr_array_add(input->labels, name_choice(input->labels, label, number));
        g_array_append_vals(input->numbers, &(float){(float)number}, 1);
        if (number == trunc(initial) && !input->spec.initial_text)
            input->spec.initial_text = input->labels->pdata[i];
    }
}

static void read_value(IsfInput *input, const cJSON *node)
{
    ParamSpec *spec = &input->spec;
    const char *label = cJSON_GetStringValue(isf_member(node, "LABEL"));
    spec->help = label && g_utf8_validate(label, -1, NULL) ? label : input->name;
    spec->flags = spec->type == PARAM_TRIGGER ? 0 : PARAM_SAVED;
    if (spec->type == PARAM_BOOL)
        spec->initial.number[0] = component(node, "DEFAULT", 0) > 0;
    else if (spec->type == PARAM_COLOR)
        read_color(spec, node);
    else if (spec->type != PARAM_TRIGGER)
        read_numbers(input, node);
    if (spec->type == PARAM_INT)
        read_menu(input, node);
}

bool isf_input_read(IsfInput *input, const char *type, const cJSON *node)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (g_ascii_strcasecmp(type, TYPES[i].name) != 0)
            continue;
        input->type = TYPES[i].type;
        input->spec.type = TYPES[i].param;
        double columns = component(node, "MAX", 0);
        input->columns = columns >= 1 ? (int)fmin(columns, ISF_COLUMN_LIMIT) : SOUND_COLUMNS;
        if (input->type == ISF_VALUE)
            read_value(input, node);
        return true;
    }
    return false;
}

void isf_input_clear(IsfInput *input)
{
    g_clear_pointer(&input->labels, g_ptr_array_unref);
    g_clear_pointer(&input->numbers, g_array_unref);
}
