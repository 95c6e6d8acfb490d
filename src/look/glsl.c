#include "look/glsl.h"

#include "base/file.h"
#include "look/foreign/dialect.h"
#include "look/foreign/shadertoy.h"

#include <glsl/cover.vert.h>
#include <glsl/finish.glsl.h>
#include <glsl/foreign.glsl.h>
#include <glsl/prelude.glsl.h>
#include <stdlib.h>
#include <string.h>

// A driver's log does not say which stage it is of, so in another dialect the numbers of the lines
// do. Those of a file stay below this, by LOOK_FILE_LIMIT.
enum { VERTEX_LINES = 2000000, ENGINE_LINES = 2 * VERTEX_LINES };

static const char PLAIN_VERTEX[] = "void main() { isf_vertShaderInit(); }\n";
static const char SHADERTOY_MAIN[] = "void main() { mainImage(frag_color, gl_FragCoord.xy); "
                                     "frag_color[3] = 1.0; }\n";

static void append_finish(GString *glsl, Finish finish)
{
    static const char *const NAMES[] = {"FINITE", "HALF", "PREMULTIPLY", "KEY", "WALL"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        g_string_append_printf(glsl, "#define FINISH_%s %d\n", NAMES[i], (finish >> i & 1) != 0);
    g_string_append(glsl, glsl_finish_glsl);
}

static char *foreign_to_glsl(const Source *source, ShaderStage stage)
{
    GString *glsl = g_string_new(NULL);
    g_string_printf(glsl, "#version 330 core\n#line %d\n#define IS_VERTEX %d\n%s", ENGINE_LINES,
                    stage == STAGE_VERTEX, glsl_foreign_glsl);
    if (stage == STAGE_FRAGMENT) {
        append_finish(glsl, source->finish);
        dialect_append(glsl, source, stage, 1);
        g_string_append(glsl, source->dialect == DIALECT_SHADERTOY ? SHADERTOY_MAIN : "");
    } else if (source->vertex_path) {
        dialect_append(glsl, source, stage, VERTEX_LINES + 1);
    } else {
        g_string_append(glsl, PLAIN_VERTEX);
    }
    return g_string_free(glsl, false);
}

char *source_to_glsl(const Source *source, ShaderStage stage, bool outside)
{
    if (source->dialect != DIALECT_OWN)
        return foreign_to_glsl(source, stage);
    GString *glsl = g_string_new("#version 330 core\n");
    g_string_append_printf(glsl, "#define OUTSIDE_REGION %d\n%s", outside, glsl_prelude_glsl);
    if (stage == STAGE_FRAGMENT) {
        g_string_append(glsl, "noperspective in vec2 uv, pixel;\nflat in float once_wall_opacity;\n"
                              "out vec4 frag_color;\n");
        append_finish(glsl, source->finish);
        g_string_append_printf(glsl, "#line 1\n%s", source->fragment->str);
    } else {
        g_string_append_printf(glsl, "noperspective out vec2 uv, pixel;\n#line 1\n%s",
                               source->vertex->str);
        g_string_append_printf(glsl, "#define SET_ONCE_VALUES %s\n%s%s", source->set_once->str,
                               source->has_region ? "#define HAS_REGION\n" : "", glsl_cover_vert);
    }
    return g_string_free(glsl, false);
}

static char *place_of(const Source *source, long line)
{
    if (source->places->len > 0)
        return g_strdup(source->places->pdata[CLAMP(line, 1, source->places->len) - 1]);
    bool in_vertex = source->vertex_path && line > VERTEX_LINES && line < ENGINE_LINES;
    const GString *text = in_vertex ? source->vertex : source->fragment;
    long last = file_line_at(text->str, text->str + MAX(text->len, 1) - 1);
    line = line >= ENGINE_LINES ? 1 : line % VERTEX_LINES;
    return g_strdup_printf("%s:%ld", in_vertex ? source->vertex_path : source->path,
                           CLAMP(line, 1, last));
}

static char *locate(const Source *source, const char *log)
{
    // Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12: ".
    g_autoptr(GRegex) located =
        g_regex_new("^(?:ERROR: \\d+:(\\d+):|\\d+[:(](\\d+)[()\\d ]*: (?:preprocessor |fatal )?"
                    "error[^:]*:) *(.*)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(located, log, 0, &match)) {
        log += g_str_has_prefix(log, "error: ") ? strlen("error: ") : 0;
        return g_strdup_printf("%s:1: %.*s", source->path, (int)strcspn(log, "\n"), log);
    }
    g_autofree char *digits = g_match_info_expand_references(match, "\\1\\2", NULL);
    g_autofree char *message = g_match_info_fetch(match, 3);
    g_autofree char *place = place_of(source, strtol(digits, NULL, 10));
    return g_strdup_printf("%s: %s", place, message);
}

char *source_explain(const Source *source, const char *log)
{
    g_autoptr(GString) as_written = g_string_new(log);
    g_string_replace(as_written, "authors_main", "main", 0);
    g_autofree char *located = locate(source, as_written->str);
    return g_strconcat(located, source->dialect == DIALECT_SHADERTOY ? shadertoy_hint(located) : "",
                       NULL);
}
