#include "look/foreign/isf.h"

#include "look/foreign/expression.h"
#include "look/foreign/isf_uniforms.h"
#include "look/pass.h"

#include <string.h>

static const IsfPass *pass_at(const IsfUniforms *uniforms, int index)
{
    return &g_array_index(uniforms->header->passes, IsfPass, index);
}

// What a buffer holds when pass `reader` starts: the last drawing of it in this frame, or else, if
// it is persistent, in the frame before. `first` is the look's index of the author's first pass.
static Binding bind_buffer(const IsfUniforms *uniforms, const char *target, int reader, int first)
{
    Binding binding = {.name = isf_glsl_name(uniforms, target), .origin = FROM_NOTHING};
    for (int i = 0; i < (int)uniforms->header->passes->len; i++) {
        const IsfPass *pass = pass_at(uniforms, i);
        if (g_strcmp0(pass->target, target) != 0)
            continue;
        if (i < reader || (pass->is_persistent && binding.origin != FROM_PASS)) {
            binding.origin = i < reader ? FROM_PASS : FROM_HISTORY;
            binding.index = first + i;
        }
    }
    return binding;
}

static bool check_sides(const IsfUniforms *uniforms, const Pass *pass, GError **error)
{
    SizeNames names = {uniforms->look, pass, {1, 1}, NULL};
    for (int i = 0; i < 2; i++) {
        double side = 0;
        g_autoptr(GError) cause = NULL;
        if (pass->sides[i] &&
            !expression_evaluate(pass->sides[i], pass_read_size_name, &names, &side, &cause))
            return isf_fail(uniforms->header, pass->sides[i], error, "the %s of %s: %s",
                            i == 0 ? "WIDTH" : "HEIGHT", pass->name, cause->message);
    }
    return true;
}

// Each is compiled with its index written in, so that it pays for no other's code. ISF has it as a
// uniform, so it is not const: a[PASSINDEX - 1] must compile in the first pass too.
static Pass *add_pass(IsfUniforms *uniforms, int index)
{
    const IsfPass *given = pass_at(uniforms, index);
    Pass *pass = pass_add_foreign(uniforms->look, given->target ? given->target : "picture",
                                  uniforms->header->text);
    pass->format = given->is_float ? FORMAT_RGBA32F : FORMAT_RGBA8;
    pass->is_persistent = given->is_persistent;
    for (int i = 0; i < 2; i++) {
        pass->sides[i] = g_strdup(given->sides[i]);
        pass->source->pictures[i] = uniforms->pictures[i];
    }
    pass->source->declarations =
        g_strdup_printf("%sint PASSINDEX = %d;\n", uniforms->declarations->str, index);
    if (uniforms->vertex) {
        pass->source->vertex_path = g_strdup(uniforms->vertex_path);
        pass->source->leaves_gaps |= strstr(uniforms->vertex, "gl_Position") != NULL;
        g_string_append(pass->source->vertex, uniforms->vertex);
    }
    g_array_append_vals(pass->bindings, uniforms->bindings->data, uniforms->bindings->len);
    return pass;
}

static bool add_passes(IsfUniforms *uniforms, GError **error)
{
    int count = (int)uniforms->header->passes->len;
    int first = (int)uniforms->look->passes->len;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        const char *target = pass_at(uniforms, i)->target;
        if (target && isf_declare(uniforms, "sampler2D", target))
            g_ptr_array_add(targets, (char *)target);
    }
    for (int i = 0; i < count; i++) {
        Pass *pass = add_pass(uniforms, i);
        for (unsigned n = 0; n < targets->len; n++) {
            Binding buffer = bind_buffer(uniforms, targets->pdata[n], i, first);
            g_array_append_val(pass->bindings, buffer);
        }
        if (!check_sides(uniforms, pass, error))
            return false;
    }
    const IsfPass *last = pass_at(uniforms, count - 1);
    passes_finish(uniforms->look, last->is_persistent || last->sides[0] || last->sides[1],
                  FINISH_PREMULTIPLY);
    return true;
}

bool isf_read(Look *look, LookFiles *files, GError **error)
{
    g_autofree char *text = look_files_read_loosely(files, look->path, error);
    g_autoptr(IsfHeader) header = text ? isf_header_parse(text, look->path, error) : NULL;
    if (!header)
        return false;
    g_autofree char *vertex_path = look_files_sibling(files, look->path, ".vs");
    g_autofree char *vertex =
        vertex_path ? look_files_read_loosely(files, vertex_path, error) : NULL;
    if (vertex_path && !vertex)
        return false;

    look->dialect = DIALECT_ISF;
    g_auto(IsfUniforms) uniforms = {
        .look = look, .header = header, .vertex = vertex, .vertex_path = vertex_path};
    return isf_uniforms_gather(&uniforms, files, error) && add_passes(&uniforms, error);
}
