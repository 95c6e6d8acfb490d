#include "look/source.h"

#include "look/inputs.h"

#include <string.h>

enum { INCLUDE_DEPTH_LIMIT = 16, SOURCE_LINE_LIMIT = 50000 };

typedef struct {
    Source *source;
    LookFiles *files;
    GHashTable *included; // each file goes in once, which also ends cycles
    int depth;
    bool in_once;      // until the statement's semicolon
    size_t vertex_end; // the vertex stage needs nothing below the last `once`
} Reading;

static bool read_file(Reading *reading, const char *path, GError **error);

// Blanks the block comments in `line`, and cuts off and returns its "//" comment.
static const char *strip_comments(char *line, bool *in_block)
{
    for (char *c = line; *c; c++) {
        if (!*in_block && g_str_has_prefix(c, "//")) {
            *c = '\0';
            return c + 2;
        }
        if (g_str_has_prefix(c, *in_block ? "*/" : "/*")) {
            *in_block = !*in_block;
            *c++ = ' ';
            *c = ' ';
        } else if (*in_block) {
            *c = ' ';
        }
    }
    return "";
}

// If `code` starts with the whole word `keyword`, returns what follows it.
static const char *after_keyword(const char *code, const char *keyword)
{
    code += strspn(code, " \t");
    if (!g_str_has_prefix(code, keyword))
        return NULL;
    code += strlen(keyword);
    return strchr(" \t\"", *code) ? code + strspn(code, " \t") : NULL;
}

static void emit(Reading *reading, const char *vertex, const char *fragment, const char *place)
{
    Source *source = reading->source;
    g_string_append_printf(source->vertex, "%s\n", vertex);
    g_string_append_printf(source->fragment, "%s\n", fragment);
    g_ptr_array_add(source->places, g_strdup(place));
    if (reading->in_once)
        reading->vertex_end = source->vertex->len;
}

static bool take_uniform(Reading *reading, const char *code, const char *comment, const char *place,
                         GError **error)
{
    g_autoptr(Uniform) uniform = uniform_parse(code, comment, place, error);
    if (!uniform)
        return false;
    const Binding *supplied = engine_binding(uniform->name);
    if (supplied && (uniform->has_value || supplied->count != uniform->count))
        return error_set(error, "the engine supplies \"%s\"; choose another name", uniform->name);
    if (supplied)
        return true;
    g_autofree char *glsl = uniform_to_glsl(uniform);
    emit(reading, glsl, glsl, place);
    g_ptr_array_add(reading->source->uniforms, g_steal_pointer(&uniform));
    return true;
}

static bool take_once(Reading *reading, const char *declaration, const char *place, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\w+)\\s+(\\w+)\\s*=", declaration, 0, 0);
    if (g_strv_length(parts) < 3)
        return error_set(error, "write this as: once float name = value;");
    const char *type = parts[1];
    const char *name = parts[2];
    const char *value = strchr(declaration, '=') + 1;

    // The fragment stage keeps the expression under an unused name, as it may run on for lines.
    g_autofree char *vertex =
        g_strdup_printf("flat out %s once_%s; %s %s =%s", type, name, type, name, value);
    g_autofree char *fragment =
        g_strdup_printf("flat in %s once_%s; %s %s = once_%s; %s unused_%s =%s", type, name, type,
                        name, name, type, name, value);
    reading->in_once = true;
    emit(reading, vertex, fragment, place);
    g_string_append_printf(reading->source->set_once, "once_%s = %s; ", name, name);
    reading->source->has_region |= strcmp(name, "region") == 0;
    return true;
}

static char *find_include(Reading *reading, const char *quoted, const char *from, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(quoted, "\"", 3);
    if (g_strv_length(parts) != 3)
        error_format(error, "write this as: #include \"file\"");
    else if (reading->depth >= INCLUDE_DEPTH_LIMIT)
        error_format(error, "includes nest past the limit of %d", INCLUDE_DEPTH_LIMIT);
    else
        return look_files_find(reading->files, from, parts[1], error);
    return NULL;
}

static bool take_line(Reading *reading, const char *code, const char *comment, const char *path,
                      const char *place, GError **error)
{
    if (!code[strspn(code, " \t")] || after_keyword(code, "#version"))
        return true;
    const char *include = after_keyword(code, "#include");
    const char *once = after_keyword(code, "once");
    bool ok = true;
    if (reading->source->places->len >= SOURCE_LINE_LIMIT) {
        ok = error_set(error, "the shader is over the limit of %d lines", SOURCE_LINE_LIMIT);
    } else if (include) {
        g_autofree char *found = find_include(reading, include, path, error);
        if (found)
            return read_file(reading, found, error);
        ok = false;
    } else if (once) {
        ok = take_once(reading, once, place, error);
    } else if (after_keyword(code, "uniform")) {
        ok = take_uniform(reading, code, comment, place, error);
    } else {
        emit(reading, code, code, place);
    }
    reading->in_once &= !strchr(code, ';');
    if (!ok)
        g_prefix_error(error, "%s: ", place);
    return ok;
}

static bool read_file(Reading *reading, const char *path, GError **error)
{
    if (!g_hash_table_add(reading->included, g_canonicalize_filename(path, NULL)))
        return true;
    g_autofree char *text = look_files_read(reading->files, path, error);
    if (!text)
        return false;

    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    bool in_block = false;
    int block_line = 0;
    bool ok = true;
    reading->depth++;
    for (int i = 0; ok && lines[i]; i++) {
        g_autofree char *place = g_strdup_printf("%s:%d", path, i + 1);
        if (!in_block || strstr(lines[i], "*/"))
            block_line = i + 1;
        const char *comment = strip_comments(lines[i], &in_block);
        ok = take_line(reading, g_strchomp(lines[i]), comment, path, place, error);
    }
    reading->depth--;
    if (ok && in_block)
        return error_set(error, "%s:%d: this comment is never closed with */", path, block_line);
    return ok;
}

Source *source_new(const char *path)
{
    Source *source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->fragment = g_string_new(NULL);
    source->vertex = g_string_new(NULL);
    source->set_once = g_string_new(NULL);
    source->places = names_new();
    source->uniforms = g_ptr_array_new_with_free_func((GDestroyNotify)uniform_free);
    return source;
}

Source *source_read(LookFiles *files, const char *path, GError **error)
{
    g_autoptr(Source) source = source_new(path);
    g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reading reading = {.source = source, .files = files, .included = included};
    if (!read_file(&reading, path, error))
        return NULL;
    g_string_truncate(source->vertex, reading.vertex_end);
    source->draws_outside = source->has_region && strstr(source->fragment->str, "OUTSIDE_REGION");
    source->leaves_gaps =
        source->has_region != source->draws_outside || strstr(source->fragment->str, "discard");
    return g_steal_pointer(&source);
}

void source_free(Source *source)
{
    g_free(source->path);
    g_free(source->vertex_path);
    g_free(source->declarations);
    g_string_free(source->fragment, true);
    g_string_free(source->vertex, true);
    g_string_free(source->set_once, true);
    g_ptr_array_unref(source->places);
    g_ptr_array_unref(source->uniforms);
    g_free(source);
}
