#include "look/foreign/expression.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *at;
    NameReader read_name;
    const void *user;
    int depth;
    GError *error; // the first; after it, the parser only unwinds
} Parser;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_more)(double, double);
} FUNCTIONS[] = {
    {"floor", floor, NULL}, {"ceil", ceil, NULL}, {"round", round, NULL}, {"trunc", trunc, NULL},
    {"abs", fabs, NULL},    {"sqrt", sqrt, NULL}, {"exp", exp, NULL},     {"log", log10, NULL},
    {"ln", log, NULL},      {"log2", log2, NULL}, {"sin", sin, NULL},     {"cos", cos, NULL},
    {"tan", tan, NULL},     {"min", NULL, fmin},  {"max", NULL, fmax},    {"pow", NULL, pow},
    {"mod", NULL, fmod},
};

static double fail(Parser *parser, const char *cause, const char *what)
{
    if (!parser->error)
        error_format(&parser->error, "%s \"%.40s\"", cause, what);
    parser->at = "";
    return NAN;
}

static bool take(Parser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \t\n");
    bool found = g_str_has_prefix(parser->at, sign);
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static double close_bracket(Parser *parser, double value)
{
    return take(parser, ")") ? value : fail(parser, "expected ) at", parser->at);
}

static double parse_sum(Parser *parser);

static double parse_call(Parser *parser, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
        if (g_ascii_strcasecmp(name, FUNCTIONS[i].name) != 0)
            continue;
        double value = parse_sum(parser);
        while (FUNCTIONS[i].of_more && take(parser, ","))
            value = FUNCTIONS[i].of_more(value, parse_sum(parser));
        return close_bracket(parser, FUNCTIONS[i].of_one ? FUNCTIONS[i].of_one(value) : value);
    }
    return fail(parser, "there is no function", name);
}

static double parse_operand(Parser *parser)
{
    if (take(parser, "("))
        return close_bracket(parser, parse_sum(parser));
    char *end = NULL;
    double value = g_ascii_strtod(parser->at, &end);
    if (end > parser->at && !g_ascii_isalpha(*parser->at)) { // "inflate" is not infinity
        parser->at = end;
        return value;
    }
    take(parser, "$");
    size_t length = strspn(parser->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length == 0)
        return fail(parser, "expected a number or a $name at", parser->at);
    g_autofree char *name = g_strndup(parser->at, length);
    parser->at += length;
    if (take(parser, "("))
        return parse_call(parser, name);
    return parser->read_name(parser->user, name, &value) ? value
                                                         : fail(parser, "there is no input", name);
}

static double parse_power(Parser *parser)
{
    if (++parser->depth > EXPRESSION_DEPTH_LIMIT)
        return fail(parser, "nested deeper than the limit of 32 at", parser->at);
    double value = take(parser, "-")   ? -parse_power(parser)
                   : take(parser, "+") ? parse_power(parser)
                                       : parse_operand(parser);
    if (take(parser, "^") || take(parser, "**"))
        value = pow(value, parse_power(parser));
    parser->depth--;
    return value;
}

static double parse_product(Parser *parser)
{
    for (double value = parse_power(parser);;) {
        if (take(parser, "*"))
            value *= parse_power(parser);
        else if (take(parser, "/"))
            value /= parse_power(parser);
        else if (take(parser, "%"))
            value = fmod(value, parse_power(parser));
        else
            return value;
    }
}

static double parse_sum(Parser *parser)
{
    for (double value = parse_product(parser);;) {
        if (take(parser, "+"))
            value += parse_product(parser);
        else if (take(parser, "-"))
            value -= parse_product(parser);
        else
            return value;
    }
}

bool expression_evaluate(const char *text, NameReader read_name, const void *user, double *value,
                         GError **error)
{
    if (strlen(text) > EXPRESSION_LIMIT)
        return error_set(error, "it is over the limit of %d bytes", EXPRESSION_LIMIT);
    Parser parser = {.at = text, .read_name = read_name, .user = user};
    *value = parse_sum(&parser);
    if (*parser.at)
        fail(&parser, "cannot read", parser.at);
    if (parser.error)
        g_propagate_error(error, parser.error);
    return !parser.error;
}
