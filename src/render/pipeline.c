#include "render/pipeline.h"

#include <math.h>

void draw_clear(Draw *draw)
{
    program_unref(draw->program);
    g_array_unref(draw->uniforms);
}

Pipeline *pipeline_new(Look *look)
{
    Pipeline *pipeline = g_malloc0(sizeof *pipeline + look->passes->len * sizeof *pipeline->steps);
    pipeline->look = look_ref(look);
    pipeline->retired = g_ptr_array_new_with_free_func((GDestroyNotify)program_unref);
    pipeline->step_count = (int)look->passes->len;
    for (int i = 0; i < pipeline->step_count; i++)
        pipeline->steps[i].pass = look->passes->pdata[i];
    return pipeline;
}

void pipeline_release_targets(Pipeline *pipeline)
{
    for (int i = 0; i < pipeline->step_count; i++)
        target_clear(&pipeline->steps[i].target);
}

void pipeline_free(Pipeline *pipeline)
{
    pipeline_release_targets(pipeline);
    for (Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count; step++) {
        memo_clear(&step->memo);
        for (int i = 0; i < step->draw_count; i++)
            draw_clear(&step->draws[i]);
    }
    g_ptr_array_unref(pipeline->retired);
    look_unref(pipeline->look);
    g_free(pipeline);
}

static const Binding *binding_at(const Draw *draw, unsigned index)
{
    return &g_array_index(draw->uniforms, ActiveUniform, index).binding;
}

void pipeline_rehearse(const Pipeline *pipeline, const Step *step, const Draw *draw, Size picture)
{
    TextureKind inputs[PROGRAM_TEXTURE_LIMIT];
    int count = 0;
    for (unsigned i = 0; i < draw->uniforms->len; i++) {
        const Binding *binding = binding_at(draw, i);
        if (binding->origin == FROM_MASK) {
            inputs[count++] = (TextureKind){FORMAT_R8, picture};
        } else if (binding->origin == FROM_MAP) {
            inputs[count++] = (TextureKind){FORMAT_RG8, canvas_size(picture)};
        } else if (binding->origin == FROM_PASS) {
            const Pass *pass = pipeline->steps[binding->index].pass;
            inputs[count++] = (TextureKind){pass->format, pass_size(pass, picture)};
        }
    }
    program_rehearse(draw->program, step->pass->format, inputs, count);
}

static Box box_union(Box a, Box b)
{
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box){fminf(a.left, b.left), fminf(a.bottom, b.bottom), fmaxf(a.right, b.right),
                 fmaxf(a.top, b.top)};
}

// No word borrows the other's place, so that a glow does not slide to a corner as it fades.
static const Mask *measured(const Mask *word, const Mask *other)
{
    return box_is_empty(word->box) ? other : word;
}

static Inputs inputs_for(const Shot *shot, const Step *step)
{
    const Mask *from = measured(shot->words[WORD_FROM], shot->words[WORD_TO]);
    const Mask *to = measured(shot->words[WORD_TO], shot->words[WORD_FROM]);
    Size size = pass_size(step->pass, shot->size);
    Inputs inputs = shot->scene->inputs;
    inputs.resolution[0] = (float)size.width;
    inputs.resolution[1] = (float)size.height;
    inputs.aspect = (float)shot->size.width / (float)shot->size.height;
    inputs.word_box = box_union(from->box, to->box);
    inputs.word_from_box = from->box;
    inputs.word_to_box = to->box;
    inputs.word_from_em = from->em;
    inputs.word_to_em = to->em;
    return inputs;
}

static const float *numbers_of(const Shot *shot, const Inputs *inputs, const Binding *binding)
{
    switch (binding->origin) {
    case FROM_INPUTS:
        return (const float *)((const char *)inputs + binding->index);
    case FROM_PARAM:
        return shot->scene->params[binding->index].value;
    case FROM_PHASE:
        return shot->scene->params[binding->index].phase;
    default:
        return binding->constant;
    }
}

static GLuint texture_of(const Shot *shot, const Binding *binding, uint64_t *version)
{
    if (binding->origin == FROM_PASS) {
        const Target *target = &shot->pipeline->steps[binding->index].target;
        *version = target->content;
        return target->texture;
    }
    const Mask *word = shot->words[binding->index];
    *version = word->version;
    return binding->origin == FROM_MASK ? word->mask : word->map;
}

static uint64_t version_of(const Shot *shot, Step *step, Executor *executor)
{
    Inputs inputs = inputs_for(shot, step);
    memo_note(&step->memo, inputs.resolution, sizeof inputs.resolution);
    if (executor->never_skips)
        memo_note(&step->memo, &executor->versions, sizeof executor->versions);
    for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
        for (unsigned i = 0; i < draw->uniforms->len; i++) {
            const Binding *binding = binding_at(draw, i);
            uint64_t version = 0;
            if (binding->count) {
                memo_note(&step->memo, numbers_of(shot, &inputs, binding),
                          binding->count * sizeof(float));
            } else {
                texture_of(shot, binding, &version);
                memo_note(&step->memo, &version, sizeof version);
            }
        }
    }
    return memo_version(&step->memo, &executor->versions);
}

static void set_uniforms(const Shot *shot, const Inputs *inputs, const Draw *draw)
{
    const PFNGLUNIFORM1FVPROC set_floats[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                              glUniform4fv};
    int unit = 0;
    for (unsigned i = 0; i < draw->uniforms->len; i++) {
        const Binding *binding = binding_at(draw, i);
        GLint location = g_array_index(draw->uniforms, ActiveUniform, i).location;
        uint64_t version = 0;
        if (binding->count == 0) {
            glActiveTexture(GL_TEXTURE0 + unit++);
            glBindTexture(GL_TEXTURE_2D, texture_of(shot, binding, &version));
        } else if (binding->is_integer) {
            glUniform1i(location, (GLint)lroundf(*numbers_of(shot, inputs, binding)));
        } else {
            set_floats[binding->count - 1](location, 1, numbers_of(shot, inputs, binding));
        }
    }
}

static void run(const Shot *shot, const Step *step, const Executor *executor, const Target *target)
{
    int64_t start = g_get_monotonic_time();
    Inputs inputs = inputs_for(shot, step);
    target_bind(target);
    if (step->pass->source->leaves_gaps)
        glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < step->draw_count; i++) {
        step->draws[i].program->is_primed = true;
        glUseProgram(step->draws[i].program->id);
        set_uniforms(shot, &inputs, &step->draws[i]);
        draw_quads(i == 0 ? 1 : 4); // the outside is the four strips round the region
    }
    if (executor->on_pass) {
        glFinish();
        executor->on_pass(executor->user, step->pass->name,
                          (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    }
}

uint64_t shot_prepare(const Shot *shot, Executor *executor)
{
    Step *last = &shot->pipeline->steps[shot->pipeline->step_count - 1];
    for (Step *step = shot->pipeline->steps; step < last; step++) {
        uint64_t version = version_of(shot, step, executor);
        target_fit(&step->target, pass_size(step->pass, shot->size), step->pass->format);
        if (step->target.content != version)
            run(shot, step, executor, &step->target);
        step->target.content = version;
    }
    return version_of(shot, last, executor);
}

void shot_draw(const Shot *shot, Executor *executor, const Target *target)
{
    run(shot, &shot->pipeline->steps[shot->pipeline->step_count - 1], executor, target);
}
