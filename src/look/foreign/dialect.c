#include "look/foreign/dialect.h"

#include "look/foreign/tokens.h"

#include <glsl/isf.glsl.h>
#include <glsl/shadertoy.glsl.h>
#include <string.h>

// Free names in WebGL or in some driver, that are keywords here or belong to finish.glsl.
static const char *const RESERVED[] = {
    "active",     "centroid", "common",        "filter",       "fixed",  "flat",
    "half",       "input",    "noperspective", "output",       "packed", "partition",
    "patch",      "precise",  "resource",      "row_major",    "sample", "smooth",
    "subroutine", "superp",   "frag_color",    "wall_opacity", NULL};

static const struct {
    const char *old, *in_vertex, *in_fragment;
} RENAMED[] = {
    {"varying", "out", "in"},
    {"attribute", "in", "in"},
    {"gl_FragColor", "frag_color", "frag_color"},
    {"vv_FragNormCoord", "isf_FragNormCoord", "isf_FragNormCoord"},
    {"vv_vertShaderInit", "isf_vertShaderInit", "isf_vertShaderInit"},
    {"texture2D", "IMG_NORM_PIXEL", "IMG_NORM_PIXEL"},
    {"texture2DRect", "IMG_PIXEL", "IMG_PIXEL"},
    {"texture2DLod", "textureLod", "textureLod"},
    {"texture2DLodEXT", "textureLod", "textureLod"},
    {"texture2DGradEXT", "textureGrad", "textureGrad"},
};

static const char *const PLAIN_TYPES[] = {"float", "int",   "uint",  "bool", "vec2", "vec3", "vec4",
                                          "ivec2", "ivec3", "ivec4", "mat2", "mat3", "mat4", NULL};

char *dialect_rename(const char *name)
{
    return g_strconcat(name, g_strv_contains(RESERVED, name) ? "_" : "", NULL);
}

static void rename_words(Tokens *tokens, ShaderStage stage)
{
    for (int i = 0; i < tokens_count(tokens); i++) {
        Token *token = tokens_at(tokens, i);
        // As in `flat in`. A name is never followed by another, except in a directive.
        bool is_qualifier = !token->in_directive && is_identifier(tokens_text(tokens, i + 1));
        if (!is_qualifier && g_strv_contains(RESERVED, token->text))
            token->text = tokens_join(tokens, token->text, "_");
        for (size_t n = 0; n < G_N_ELEMENTS(RENAMED); n++) {
            if (strcmp(token->text, RENAMED[n].old) == 0)
                token->text = stage == STAGE_VERTEX ? RENAMED[n].in_vertex : RENAMED[n].in_fragment;
        }
        if (tokens_match(tokens, i, "out") && tokens_match(tokens, i - 2, "mainImage"))
            token->text = "inout"; // many add to their colour without setting it first
    }
}

static void drop_directives(Tokens *tokens)
{
    static const char *const DROPPED[] = {"version", "extension", "line", NULL};
    bool is_dropping = false;
    for (int i = 0; i < tokens_count(tokens); i++) {
        Token *token = tokens_at(tokens, i);
        if (i == 0 || *token->before == '\n')
            is_dropping =
                *token->text == '#' && g_strv_contains(DROPPED, tokens_text(tokens, i + 1));
        if (is_dropping)
            token->text = "";
    }
}

// Code that has been through another host often declares what this one supplies.
static void drop_supplied_uniforms(Tokens *tokens, const Tokens *supplied)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < tokens_count(supplied); i++) {
        const char *name = tokens_text(supplied, i);
        bool is_shadertoys = name[0] == 'i' && g_ascii_isupper(name[1]);
        if (is_shadertoys || tokens_match(supplied, i - 2, "uniform"))
            g_hash_table_add(names, (char *)name);
    }
    bool is_dropping = false;
    for (int i = 0; i < tokens_count(tokens); i++) {
        is_dropping |= tokens_match(tokens, i, "uniform") && !tokens_match(tokens, i + 3, ",") &&
                       g_hash_table_contains(names, tokens_text(tokens, i + 2));
        bool ends = tokens_match(tokens, i, ";");
        if (is_dropping)
            tokens_at(tokens, i)->text = "";
        is_dropping &= !ends;
    }
}

// WebGL starts every variable at zero, and much code counts on it.
static void zero_variables(Tokens *tokens)
{
    const char *zero = NULL; // within a declaration, what to give a name that has no value
    const char *last = ";", *before_last = "";
    bool in_struct = false;
    int depth = 0;
    for (int i = 0; i < tokens_count(tokens); i++) {
        Token *token = tokens_at(tokens, i);
        const char *text = token->text;
        if (token->in_directive || !*text)
            continue;
        bool starts_statement = strchr(";{}", *last) || strcmp(before_last, "for") == 0;
        bool is_declared =
            zero && depth == 0 && (*last == ',' || g_strv_contains(PLAIN_TYPES, last));
        const char *next = tokens_text(tokens, i + 1);
        if (starts_statement && !in_struct && g_strv_contains(PLAIN_TYPES, text) &&
            is_identifier(next)) {
            zero = tokens_join(tokens, tokens_join(tokens, " = ", text), "(0)");
            depth = 0;
        } else if (is_declared && is_identifier(text) && (*next == ',' || *next == ';')) {
            token->after = zero;
        }
        depth += (strchr("([", *text) != NULL) - (strchr(")]", *text) != NULL);
        zero = strchr(";{}", *text) || depth < 0 ? NULL : zero;
        in_struct = (in_struct || strcmp(text, "struct") == 0) && *text != '}';
        before_last = last;
        last = text;
    }
}

// ISF reads colours with straight alpha, and our pictures are premultiplied.
static void straighten_pictures(Tokens *tokens, const char *const pictures[static 2])
{
    for (int i = 0; i + 1 < tokens_count(tokens); i++) {
        Token *function = tokens_at(tokens, i);
        int closer = tokens_at(tokens, i + 1)->closer;
        const char *image = tokens_text(tokens, i + 2);
        if (closer && g_str_has_prefix(function->text, "IMG_") &&
            g_str_has_suffix(function->text, "PIXEL") &&
            (g_strcmp0(image, pictures[0]) == 0 || g_strcmp0(image, pictures[1]) == 0)) {
            function->text = tokens_join(tokens, "isf_straight(", function->text);
            tokens_at(tokens, closer)->after = ")";
        }
    }
}

// Whether a call ends with an argument such as 3. or 3.0, and begins with more than a number.
static bool has_whole_exponent(const Tokens *tokens, int opener)
{
    int point = tokens_at(tokens, opener)->closer - 1;
    point -= tokens_match(tokens, point, "0");
    return tokens_match(tokens, point, ".") && g_ascii_isdigit(*tokens_text(tokens, point - 1)) &&
           tokens_match(tokens, point - 2, ",") &&
           (!g_ascii_isdigit(*tokens_text(tokens, opener + 1)) || point - opener > 6);
}

// pow() of a negative number is undefined, but most drivers multiply out a whole exponent, and
// shaders that were written on them go black in patches on one that gives NaN.
static void mend_powers(Tokens *tokens)
{
    bool in_constant = false; // where a function of ours may not be called
    for (int i = 0; i + 1 < tokens_count(tokens); i++) {
        Token *token = tokens_at(tokens, i);
        in_constant = (in_constant || tokens_match(tokens, i, "const")) && *token->text != ';' &&
                      *token->text != '{';
        if (!tokens_match(tokens, i, "pow") || token->in_directive)
            continue;
        if (g_strv_contains(PLAIN_TYPES, tokens_text(tokens, i - 1)))
            return; // from here on it is the author's own
        if (!in_constant && has_whole_exponent(tokens, i + 1))
            token->text = "isf_whole_pow";
    }
}

void dialect_append(GString *glsl, const Source *source, ShaderStage stage, int first_line)
{
    const char *prelude = source->dialect == DIALECT_ISF ? glsl_isf_glsl : glsl_shadertoy_glsl;
    g_autofree char *preface = g_strconcat(prelude, source->declarations, NULL);
    g_auto(Tokens) supplied = tokens_split(preface);
    g_auto(Tokens) tokens =
        tokens_split((stage == STAGE_VERTEX ? source->vertex : source->fragment)->str);
    drop_directives(&tokens);
    rename_words(&tokens, stage);
    drop_supplied_uniforms(&tokens, &supplied);
    zero_variables(&tokens);
    mend_powers(&tokens);
    straighten_pictures(&tokens, source->pictures);
    g_string_append_printf(glsl, "%s\n#line %d\n", preface, first_line);
    tokens_append_to(&tokens, glsl);
}
