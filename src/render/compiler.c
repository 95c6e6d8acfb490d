#include "render/compiler.h"

struct Compiler {
    GHashTable *programs; // by a digest of the source and of the formats that it is drawn with
    GLuint vertex_array;
};

Compiler *compiler_new(void)
{
    Compiler *compiler = g_new(Compiler, 1);
    compiler->programs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_unref);
    compiler->vertex_array = vertex_array_new();
    return compiler;
}

void compiler_free(Compiler *compiler)
{
    g_hash_table_unref(compiler->programs);
    glDeleteVertexArrays(1, &compiler->vertex_array);
    g_free(compiler);
}

// With the formats in the key, a program that the drawing thread has is never rehearsed again here.
static char *key_of(const Look *look, const Pass *pass, const char *vertex, const char *fragment)
{
    g_autoptr(GString) all = g_string_new(vertex);
    g_string_append_printf(all, "%s%d", fragment, pass->format);
    for (unsigned i = 0; i < pass->bindings->len; i++) {
        const Binding *binding = &g_array_index(pass->bindings, Binding, i);
        if (binding->origin == FROM_PASS)
            g_string_append_printf(all, " %d",
                                   ((Pass *)look->passes->pdata[binding->index])->format);
        else if (binding->count == 0)
            g_string_append(all, binding->origin == FROM_MASK ? " mask" : " map");
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all->str, (gssize)all->len);
}

static GArray *active_uniforms(const Program *program, const Pass *pass)
{
    GArray *uniforms = g_array_new(false, false, sizeof(ActiveUniform));
    for (unsigned i = 0; i < pass->bindings->len; i++) {
        ActiveUniform uniform = {g_array_index(pass->bindings, Binding, i), 0};
        uniform.location = glGetUniformLocation(program->id, uniform.binding.name);
        if (uniform.location >= 0)
            g_array_append_val(uniforms, uniform);
    }
    return uniforms;
}

static void assign_texture_units(const Draw *draw)
{
    int unit = 0;
    glUseProgram(draw->program->id);
    for (unsigned i = 0; i < draw->uniforms->len; i++) {
        const ActiveUniform *uniform = &g_array_index(draw->uniforms, ActiveUniform, i);
        if (uniform->binding.count == 0)
            glUniform1i(uniform->location, unit++);
    }
}

static bool add_draw(Compiler *compiler, Pipeline *pipeline, Step *step, Rehearsal rehearsal,
                     GError **error)
{
    const Source *source = step->pass->source;
    bool outside = step->draw_count > 0;
    g_autofree char *vertex = source_to_glsl(source, STAGE_VERTEX, outside);
    g_autofree char *fragment = source_to_glsl(source, STAGE_FRAGMENT, outside);
    g_autofree char *key = key_of(pipeline->look, step->pass, vertex, fragment);
    Program *known = g_hash_table_lookup(compiler->programs, key);

    g_autoptr(GError) log = NULL;
    Program *program = known ? known : program_new(vertex, fragment, &log);
    if (!program) {
        g_autofree char *message = source_explain(source, log->message);
        return error_set(error, "%s", message);
    }
    Draw *draw = &step->draws[step->draw_count++];
    *draw = (Draw){program_ref(program), active_uniforms(program, step->pass)};
    if (!known) {
        g_hash_table_insert(compiler->programs, g_steal_pointer(&key), program);
        assign_texture_units(draw);
        if (rehearsal.picture.width > 0)
            pipeline_rehearse(pipeline, step, draw, rehearsal.picture, rehearsal.has_window);
    }
    return true;
}

static gboolean is_abandoned(void *key G_GNUC_UNUSED, void *program, void *user G_GNUC_UNUSED)
{
    return program_is_abandoned(program);
}

Pipeline *compiler_build(Compiler *compiler, Look *look, Rehearsal rehearsal, GError **error)
{
    g_autoptr(Pipeline) pipeline = pipeline_new(look);
    bool ok = true;
    for (Step *step = pipeline->steps; ok && step < pipeline->steps + pipeline->step_count;
         step++) {
        ok = add_draw(compiler, pipeline, step, rehearsal, error) &&
             (!step->pass->source->draws_outside ||
              add_draw(compiler, pipeline, step, rehearsal, error));
    }
    g_hash_table_foreach_remove(compiler->programs, is_abandoned, NULL);
    glFinish();
    return ok ? g_steal_pointer(&pipeline) : NULL;
}
