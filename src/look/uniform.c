#include "look/uniform.h"

#include "param/registry.h"

#include <math.h>
#include <string.h>

static const char DECLARATION[] = "^\\s*uniform\\s+(?:(?:low|medium|high)p\\s+)?(\\w+)\\s+(\\w+)"
                                  "\\s*+(?:=\\s*+([^;]*+))?;\\s*$";

static const char *glsl_type(const Uniform *uniform)
{
    if (uniform->spec.type == PARAM_COLOR)
        return uniform->count == 3 ? "vec3" : "vec4";
    return uniform->count ? param_type_name(uniform->spec.type) : "sampler2D";
}

static bool parse_type(Uniform *uniform, const char *name, GError **error)
{
    for (ParamType type = PARAM_BOOL; type <= PARAM_VEC4; type++) {
        if (strcmp(name, param_type_name(type)) == 0) {
            uniform->spec.type = type;
            uniform->count = param_type_count(type);
            return true;
        }
    }
    return strcmp(name, "sampler2D") == 0 ||
           error_set(error,
                     "a uniform is a float, int, bool, vec2, vec3, vec4 or sampler2D, not %s",
                     name);
}

// Up to four numbers between commas, ending at `closer`. Returns how many, or 0.
static int parse_numbers(const char *text, char closer, double numbers[static 4])
{
    for (int count = 1; count <= 4; count++) {
        char *end = NULL;
        numbers[count - 1] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite((float)numbers[count - 1]))
            return 0;
        text = end + strspn(end, "fF \t");
        if (*text == closer)
            return count;
        if (*text++ != ',')
            return 0;
    }
    return 0;
}

static bool parse_value(Uniform *uniform, const char *text, GError **error)
{
    double *numbers = uniform->spec.initial.number;
    const char *bracket = strchr(text, '(');
    int given = 1;
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        numbers[0] = text[0] == 't';
    else if (!bracket)
        given = parse_numbers(text, '\0', numbers);
    else if (g_str_has_prefix(text, glsl_type(uniform)) && strcmp(")", strchr(text, '\0') - 1) == 0)
        given = parse_numbers(bracket + 1, ')', numbers);
    else
        given = 0;
    if (given != 1 && given != uniform->count)
        return error_set(error, "the default of %s must be plain numbers that fit a %s, not %s",
                         uniform->name, glsl_type(uniform), text);
    if (uniform->spec.type == PARAM_BOOL)
        numbers[0] = numbers[0] != 0;
    else if (uniform->spec.type == PARAM_INT)
        numbers[0] = round(numbers[0]);
    for (int i = given; i < uniform->count; i++)
        numbers[i] = numbers[0];
    uniform->has_value = true;
    return true;
}

// With no range given, a vec3 or vec4 that can be a colour is one, and anything else gets room.
static void guess_range(Uniform *uniform)
{
    ParamSpec *spec = &uniform->spec;
    spec->max = spec->type == PARAM_INT ? 10 : 1;
    for (int i = 0; i < uniform->count; i++) {
        double number = spec->initial.number[i];
        if (number < spec->min)
            spec->min = fmin(2 * number, -1);
        if (number > spec->max)
            spec->max = 2 * number;
    }
    if (uniform->count >= 3 && spec->min == 0 && spec->max == 1) {
        spec->type = PARAM_COLOR;
        if (uniform->count == 3)
            spec->initial.number[3] = 1;
    }
}

static bool parse_comment(Uniform *uniform, const char *comment, GError **error)
{
    ParamSpec *spec = &uniform->spec;
    comment += strspn(comment, "/ \t");
    double range[4];
    if (*comment != '[') {
        guess_range(uniform);
    } else if (parse_numbers(comment + 1, ']', range) == 2 && range[0] < range[1]) {
        spec->min = range[0];
        spec->max = range[1];
        comment = strchr(comment, ']') + 1;
    } else {
        return error_set(error, "write the range of %s as [low, high]", uniform->name);
    }
    spec->help = g_strstrip(g_strdup(comment));

    for (int i = 0; i < uniform->count; i++) {
        double *number = &spec->initial.number[i];
        if (uniform->has_value && (*number < spec->min || *number > spec->max))
            return error_set(error, "the default of %s is outside its range", uniform->name);
        *number = CLAMP(*number, spec->min, spec->max);
    }
    return true;
}

Uniform *uniform_parse(const char *code, const char *comment, const char *place, GError **error)
{
    // The text before the match, the type, the name, and the value if there is one.
    g_auto(GStrv) parts = g_regex_split_simple(DECLARATION, code, 0, 0);
    if (g_strv_length(parts) < 3) {
        error_format(error, "write one uniform a line, as: uniform float level = 0.5;");
        return NULL;
    }
    g_autoptr(Uniform) uniform = g_new0(Uniform, 1);
    uniform->name = g_strdup(parts[2]);
    uniform->place = g_strdup(place);
    uniform->spec.flags = PARAM_SAVED;
    bool ok = address_check_name(uniform->name, error) && parse_type(uniform, parts[1], error) &&
              (!parts[3] || !*parts[3] || parse_value(uniform, g_strchomp(parts[3]), error)) &&
              parse_comment(uniform, comment, error);
    return ok ? g_steal_pointer(&uniform) : NULL;
}

void uniform_free(Uniform *uniform)
{
    g_free(uniform->name);
    g_free(uniform->place);
    g_free((char *)uniform->spec.help);
    g_free(uniform);
}

char *uniform_to_glsl(const Uniform *uniform)
{
    return g_strdup_printf("uniform %s %s;", glsl_type(uniform), uniform->name);
}
