#include "param/coerce.h"

#include "base/nearest.h"

#include <math.h>
#include <string.h>

// The shortest decimal that is the same float: 0.1, not 0.10000000149011612.
static const char *format_number(double number, char text[static G_ASCII_DTOSTR_BUF_SIZE])
{
    static const char *const FORMATS[] = {"%.6g", "%.7g", "%.8g"};
    if (number == rint(number) && fabs(number) < 1e15)
        return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.0f", number);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, FORMATS[i], number);
        if ((float)g_ascii_strtod(text, NULL) == (float)number)
            return text;
    }
    // Nine digits name any float, but those of the double may round to the float's neighbour.
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.9g", (float)number);
}

static bool parse_number(const char *text, double *number)
{
    static const char *const TRUTHS[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < G_N_ELEMENTS(TRUTHS); i++) {
        if (g_ascii_strcasecmp(text, TRUTHS[i]) == 0) {
            *number = (double)(i % 2);
            return true;
        }
    }
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && !*end;
}

static bool take_number(const Arg *arg, double *number, GError **error)
{
    *number = arg->number;
    if (arg->text && !parse_number(arg->text, number))
        return error_set(error, "expected a number, not \"%.40s\"", arg->text);
    return !isnan(*number) || error_set(error, "NaN is not a value");
}

static bool take_numbers(const Param *param, const Command *command, bool normalised, int least,
                         int most, Value *value, GError **error)
{
    int count = (int)command->args->len;
    if ((count < least || count > most) && least == most)
        return error_set(error, "expected %d number%s, not %d", most, most > 1 ? "s" : "", count);
    if (count < least || count > most)
        return error_set(error, "expected %d to %d numbers, not %d", least, most, count);

    const ParamSpec *spec = &param->spec;
    for (int i = 0; i < count; i++) {
        double number = 0;
        if (!take_number(command_arg(command, i), &number, error))
            return false;
        if (normalised)
            number = spec->min + CLAMP(number, 0, 1) * (spec->max - spec->min);
        if (spec->type == PARAM_BOOL)
            number = fabs(number) >= 0.5;
        if (spec->type == PARAM_INT)
            number = round(number);
        value->number[i] = CLAMP(number, spec->min, spec->max);
    }
    value->count = count;
    return true;
}

static bool parse_hex(const char *text, Value *value, GError **error)
{
    const char *digits = text + (*text == '#');
    size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 6 && length != 8))
        return error_set(error, "expected a colour such as #ff3bd4, not \"%.40s\"", text);
    size_t width = length == 3 ? 1 : 2;
    for (size_t i = 0; i < length / width; i++) {
        const char *pair = digits + i * width;
        int byte = 16 * g_ascii_xdigit_value(pair[0]) + g_ascii_xdigit_value(pair[width - 1]);
        value->number[i] = byte / 255.0;
    }
    return true;
}

static bool take_color(const Param *param, const Command *command, Value *value, GError **error)
{
    value->number[3] = 1;
    bool ok = command->args->len == 1 && command_arg(command, 0)->text
                  ? parse_hex(command_arg(command, 0)->text, value, error)
                  : take_numbers(param, command, false, 3, 4, value, error);
    value->count = 4;
    return ok;
}

// A number stands for its digits: "303" is a fine word.
static char *take_text(const Param *param, const Arg *arg, GError **error)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *text = arg->text ? arg->text : format_number(arg->number, digits);
    if (!arg->text && !isfinite(arg->number))
        error_format(error, "%s is not a value", text);
    else if (strlen(text) > TEXT_LIMIT)
        error_format(error, "the text is over the limit of %d bytes", TEXT_LIMIT);
    else if (!g_utf8_validate(text, -1, NULL))
        error_format(error, "the text is not valid UTF-8");
    else if (!param->spec.check || param->spec.check(text, error))
        return g_strdup(text);
    return NULL;
}

static bool take_texts(const Param *param, const Command *command, Value *value, GError **error)
{
    if (command->args->len > TEXTS_LIMIT)
        return error_set(error, "the list is over the limit of %d entries", TEXTS_LIMIT);
    g_autoptr(GPtrArray) texts = names_new();
    for (unsigned i = 0; i < command->args->len; i++) {
        char *text = take_text(param, command_arg(command, i), error);
        if (!text)
            return false;
        g_ptr_array_add(texts, text);
    }
    // Some controllers cannot send a message with no argument.
    if (texts->len == 1 && !*(char *)texts->pdata[0])
        g_ptr_array_set_size(texts, 0);
    value->texts = g_steal_pointer(&texts);
    return true;
}

static bool take_choice(const Param *param, const Arg *arg, bool normalised, Value *value,
                        GError **error)
{
    const GPtrArray *choices = param->choices;
    int index = -1;
    if (arg->text) {
        g_autofree char *name = g_strdelimit(g_strstrip(g_strdup(arg->text)), " ", '_');
        index = names_find(choices, *name ? name : "none");
    }
    if (index < 0) {
        double number = 0;
        if (arg->text && !parse_number(arg->text, &number))
            return nearest_fail(arg->text, choices, error);
        if (!take_number(arg, &number, error))
            return false;
        double last = choices->len - 1.0;
        index = (int)lround(fmin(fmax(normalised ? CLAMP(number, 0, 1) * last : number, 0), last));
    }
    *value = value_of_text(choices->pdata[index]);
    return true;
}

static bool take_trigger(const Command *command, Value *value, GError **error)
{
    double number = 1;
    if (command->args->len > 0 && !take_number(command_arg(command, 0), &number, error))
        return false;
    *value = value_of_number(number != 0);
    return true;
}

bool coerce_args(const Param *param, const Command *command, bool normalised, Value *value,
                 GError **error)
{
    ParamType type = param->spec.type;
    unsigned count = command->args->len;
    *value = (Value){0};
    if (normalised && (type == PARAM_TEXT || type == PARAM_TEXTS))
        return error_set(error, "text has no range to normalise");
    if (count != 1 && (type == PARAM_TEXT || type == PARAM_CHOICE))
        return error_set(error, "expected one text, not %u arguments", count);

    switch (type) {
    case PARAM_TRIGGER:
        return take_trigger(command, value, error);
    case PARAM_COLOR:
        return take_color(param, command, value, error);
    case PARAM_FLOATS:
        return take_numbers(param, command, normalised, 1, VALUE_NUMBERS, value, error);
    case PARAM_CHOICE:
        return take_choice(param, command_arg(command, 0), normalised, value, error);
    case PARAM_TEXTS:
        return take_texts(param, command, value, error);
    case PARAM_TEXT: {
        g_autofree char *text = take_text(param, command_arg(command, 0), error);
        if (text)
            *value = value_of_text(text);
        return text != NULL;
    }
    default:
        return take_numbers(param, command, normalised, param_type_count(type),
                            param_type_count(type), value, error);
    }
}

bool coerce_json(const Param *param, const cJSON *node, Value *value, GError **error)
{
    g_autoptr(Command) command = command_new(param->spec.address);
    *value = (Value){0};
    return command_add_json(command, node, error) &&
           coerce_args(param, command, false, value, error);
}

void coerce_add_typed(const Param *param, const char *typed, Command *command)
{
    ParamType type = param->spec.type;
    if (type == PARAM_TEXT || type == PARAM_CHOICE) {
        command_add_text(command, typed);
        return;
    }
    g_auto(GStrv) parts = g_strsplit_set(typed, type == PARAM_TEXTS ? "," : ", []", -1);
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part))
            command_add_text(command, *part);
    }
}

void coerce_to_args(const Param *param, bool normalised, Command *command)
{
    const Value *value = &param->value;
    double span = param->spec.max - param->spec.min;
    if (normalised && param->spec.type == PARAM_CHOICE)
        command_add_number(command, param_choice(param) / MAX(param->choices->len - 1.0, 1));
    else if (value->text)
        command_add_text(command, value->text);
    for (unsigned i = 0; value->texts && i < value->texts->len; i++)
        command_add_text(command, value->texts->pdata[i]);
    for (int i = 0; i < value->count; i++) {
        double number = value->number[i];
        Arg arg = {.number = normalised ? (number - param->spec.min) / span : number,
                   .is_whole = !normalised && param->spec.type <= PARAM_INT};
        g_array_append_val(command->args, arg);
    }
}

Command *coerce_to_command(const Param *param, bool normalised)
{
    g_autofree char *address = g_strconcat(normalised ? "/norm" : "", param->spec.address, NULL);
    Command *command = command_new(address);
    coerce_to_args(param, normalised, command);
    return command;
}

static cJSON *number_to_json(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return cJSON_CreateNumber(g_ascii_strtod(format_number(number, text), NULL));
}

static cJSON *color_to_hex(const double *channels, int count)
{
    g_autoptr(GString) hex = g_string_new("#");
    for (int i = 0; i < count; i++) {
        if (fabs(remainder(channels[i] * 255, 1)) > 1e-6)
            return NULL;
        g_string_append_printf(hex, "%02lx", lround(channels[i] * 255));
    }
    return cJSON_CreateString(hex->str);
}

cJSON *coerce_to_json(const Param *param, const Value *value)
{
    ParamType type = param->spec.type;
    if (type == PARAM_TRIGGER)
        return cJSON_CreateNull();
    if (type == PARAM_BOOL)
        return cJSON_CreateBool(value->number[0] != 0);
    if (param_type_count(type) == 1)
        return number_to_json(value->number[0]);
    if (value->text)
        return cJSON_CreateString(value->text);

    int count = type == PARAM_COLOR && value->number[3] == 1 ? 3 : value->count;
    cJSON *hex = type == PARAM_COLOR ? color_to_hex(value->number, count) : NULL;
    if (hex)
        return hex;
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, number_to_json(value->number[i]));
    for (unsigned i = 0; value->texts && i < value->texts->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(value->texts->pdata[i]));
    return list;
}
