#include "look/pass.h"

#include <string.h>

static const char SHOW_BUFFER[] = "uniform sampler2D shown;"
                                  "void main() { frag_color = texture(shown, uv); }";
static const char DRAW_WORD[] = "void main() { frag_color = mix(texture(word_from, uv), "
                                "texture(word_to, uv), word_blend).rrrr; }";

Pass *pass_add(Look *look, const char *name, Source *source)
{
    Pass *pass = g_new0(Pass, 1);
    pass->name = g_strdup(name);
    pass->source = source;
    pass->bindings = g_array_new(false, false, sizeof(Binding));
    g_ptr_array_add(look->passes, pass);
    return pass;
}

// Adds one of the engine's own, whose `fragment` can use all of prelude.glsl.
static Pass *pass_add_builtin(Look *look, const char *name, const char *fragment)
{
    Pass *pass = pass_add(look, name, source_new(look->path));
    g_string_append(pass->source->fragment, fragment);
    g_array_append_vals(pass->bindings, ENGINE_BINDINGS, ENGINE_BINDING_COUNT);
    return pass;
}

int pass_add_word(Look *look)
{
    pass_add_builtin(look, "word", DRAW_WORD)->format = FORMAT_RGBA8;
    return (int)look->passes->len - 1;
}

Pass *pass_add_foreign(Look *look, const char *name, const char *text)
{
    Pass *pass = pass_add(look, name, source_new(look->path));
    pass->source->dialect = look->dialect;
    pass->source->leaves_gaps = strstr(text, "discard") != NULL;
    g_string_append(pass->source->fragment, text);
    pass_bind_input(pass, "wall_opacity", "wall_opacity");
    g_array_append_val(pass->bindings, DATE_BINDING);
    return pass;
}

void pass_bind_input(Pass *pass, const char *name, const char *supplied)
{
    Binding binding = *engine_binding(supplied);
    binding.name = name;
    g_array_append_val(pass->bindings, binding);
}

int pass_find(const Look *look, const char *name, unsigned before)
{
    for (unsigned i = 0; i < before; i++) {
        if (strcmp(((Pass *)look->passes->pdata[i])->name, name) == 0)
            return (int)i;
    }
    return -1;
}

void pass_free(Pass *pass)
{
    g_free(pass->name);
    g_free(pass->sides[0]);
    g_free(pass->sides[1]);
    source_free(pass->source);
    g_array_unref(pass->bindings);
    g_free(pass);
}

bool pass_read_size_name(const void *names, const char *name, double *value)
{
    const SizeNames *of = names;
    for (unsigned i = 0; i < of->pass->bindings->len; i++) {
        const Binding *binding = &g_array_index(of->pass->bindings, Binding, i);
        if (binding->origin == FROM_PARAM && strcmp(binding->name, name) == 0) {
            *value = of->params ? of->params[binding->index].value[0]
                                : look_default_numbers(of->look, binding->index).value[0];
            return true;
        }
    }
    bool is_width = g_ascii_strcasecmp(name, "width") == 0;
    *value = is_width ? of->picture.width : of->picture.height;
    return is_width || g_ascii_strcasecmp(name, "height") == 0;
}

void passes_finish(Look *look, bool shows_buffer, Finish finish)
{
    GPtrArray *passes = look->passes;
    if (shows_buffer) {
        Binding shown = {.name = "shown", .origin = FROM_PASS, .index = (int)passes->len - 1};
        g_array_append_val(pass_add_builtin(look, "shown", SHOW_BUFFER)->bindings, shown);
    }
    Pass *last = passes->pdata[passes->len - 1];
    last->scale = 0;
    last->format = FORMAT_PICTURE;
    last->source->finish = finish | (look->kind == KIND_LOOK ? FINISH_WALL : 0);
    for (unsigned i = 0; i < passes->len; i++) {
        Pass *pass = passes->pdata[i];
        if (pass->format >= FORMAT_RGBA16F)
            pass->source->finish |= FINISH_FINITE;
        if (pass->format == FORMAT_RGBA16F)
            pass->source->finish |= FINISH_HALF;
    }
}
