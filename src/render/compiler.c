#include "render/compiler.h"

#include "look/glsl.h"

#include <glsl/blank.frag.h>

// A first draw that takes this long would be seen as a stall.
enum { SLOW_MICROSECONDS = 50000, COPY_LIMIT = 2 };

// Mesa 22 crashes if a context draws one program twice running and, in between, another context
// deletes any program that the first has ever drawn. So only the drawing thread deletes programs,
// and this context draws the blank one after each rehearsal, which also lets go of the rehearsed.
struct Compiler {
    GHashTable *programs; // by a digest of the source and of the formats that it is drawn with
    Program *blank;
    GLuint vertex_array;
};

Compiler *compiler_new(void)
{
    Compiler *compiler = g_new(Compiler, 1);
    compiler->programs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_unref);
    compiler->blank = program_new_builtin(glsl_blank_frag);
    compiler->vertex_array = vertex_array_new();
    return compiler;
}

void compiler_free(Compiler *compiler)
{
    g_hash_table_unref(compiler->programs);
    program_unref(compiler->blank);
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
        if (binding->origin == FROM_PASS || binding->origin == FROM_HISTORY)
            g_string_append_printf(all, " %d",
                                   ((Pass *)look->passes->pdata[binding->index])->format);
        else if (binding->count == 0)
            g_string_append_printf(all, " from %d", binding->origin);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all->str, (gssize)all->len);
}

static Draw draw_new(Program *program, const Pass *pass)
{
    Draw draw = {program_ref(program), g_array_new(false, false, sizeof(ActiveUniform))};
    for (unsigned i = 0; i < pass->bindings->len; i++) {
        ActiveUniform uniform = {g_array_index(pass->bindings, Binding, i), 0};
        uniform.location = glGetUniformLocation(program->id, uniform.binding.name);
        if (uniform.location >= 0)
            g_array_append_val(draw.uniforms, uniform);
    }
    return draw;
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

static bool check_uniforms(const Draw *draw, const Source *source, GError **error)
{
    int textures = 0;
    for (unsigned i = 0; i < draw->uniforms->len; i++) {
        const Binding *binding = draw_binding(draw, i);
        if (binding->refusal)
            return error_set(error, "%s", binding->refusal);
        textures += binding->count == 0;
    }
    return textures <= PROGRAM_TEXTURE_LIMIT ||
           error_set(error, "%s:1: a pass can read %d images at most", source->path,
                     PROGRAM_TEXTURE_LIMIT);
}

// One program in the making.
typedef struct {
    Compiler *compiler;
    const Pipeline *pipeline;
    const Step *step;
    Size picture;
    const char *vertex, *fragment;
} Job;

// Returns the microseconds that it took.
static int64_t rehearse(const Job *job, const Draw *draw)
{
    int64_t start = g_get_monotonic_time();
    pipeline_rehearse(job->pipeline, job->step, draw, job->picture);
    int64_t taken = g_get_monotonic_time() - start;
    program_rehearse(job->compiler->blank, FORMAT_PICTURE, NULL, 0);
    return taken;
}

static int64_t rehearse_copy(const Job *job)
{
    g_autoptr(Program) copy = program_new(job->vertex, job->fragment, NULL);
    if (!copy)
        return 0;
    g_auto(Draw) draw = draw_new(copy, job->step->pass);
    assign_texture_units(&draw);
    return rehearse(job, &draw);
}

// The drawing context gets Mesa's machine code through the disk cache, which a thread of the lowest
// priority writes in its own time. The only sign that it has is that a fresh copy draws quickly.
static void rehearse_until_cached(const Job *job, const Draw *draw)
{
    int64_t first = rehearse(job, draw);
    for (int i = 0; first > SLOW_MICROSECONDS && i < COPY_LIMIT; i++) {
        g_usleep(first / 32);
        if (rehearse_copy(job) < first / 3)
            return;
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
    *draw = draw_new(program, step->pass);
    if (!known)
        g_hash_table_insert(compiler->programs, g_steal_pointer(&key), program);
    if (!check_uniforms(draw, source, error))
        return false;
    if (known)
        return true;
    assign_texture_units(draw);
    if (rehearsal.picture.width > 0)
        rehearse_until_cached(&(Job){compiler, pipeline, step, rehearsal.picture, vertex, fragment},
                              draw);
    return true;
}

static gboolean retire(void *key G_GNUC_UNUSED, void *program, void *retired)
{
    if (!program_is_abandoned(program))
        return false;
    g_ptr_array_add(retired, program_ref(program));
    return true;
}

Pipeline *compiler_build(Compiler *compiler, Look *look, Rehearsal rehearsal, GError **error)
{
    Images *images = images_new(look, error);
    if (!images)
        return NULL;
    g_autoptr(Pipeline) pipeline = pipeline_new(look, images);
    for (Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count; step++) {
        for (int i = 0; i < 1 + step->pass->source->draws_outside; i++) {
            if (!add_draw(compiler, pipeline, step, rehearsal, error))
                return NULL;
        }
    }
    g_hash_table_foreach_remove(compiler->programs, retire, pipeline->retired);
    glFinish();
    return g_steal_pointer(&pipeline);
}
