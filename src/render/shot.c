#include "render/shot.h"

#include "base/clock.h"

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <time.h>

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

static bool reads_date(const Step *step)
{
    for (unsigned i = 0; i < step->draws[0].uniforms->len; i++) {
        const Binding *binding = draw_binding(&step->draws[0], i);
        if (binding->origin == FROM_INPUTS && binding->index == offsetof(Inputs, date))
            return true;
    }
    return false;
}

static void tell_date(double unix_time, float date[static 4])
{
    struct tm local = {0};
    localtime_r(&(time_t){(time_t)unix_time}, &local);
    date[0] = (float)(local.tm_year + 1900);
    date[1] = (float)(local.tm_mon + 1);
    date[2] = (float)local.tm_mday;
    date[3] = (float)(local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + fmod(unix_time, 1));
}

static Inputs inputs_for(const Shot *shot, const Step *step)
{
    const Mask *from = measured(shot->words[WORD_FROM], shot->words[WORD_TO]);
    const Mask *to = measured(shot->words[WORD_TO], shot->words[WORD_FROM]);
    Size size = step_size(shot->pipeline, step, shot->scene, shot->size);
    Inputs inputs = shot->scene->inputs;
    inputs.resolution[0] = (float)size.width;
    inputs.resolution[1] = (float)size.height;
    inputs.aspect = (float)shot->size.width / (float)shot->size.height;
    inputs.word_box = box_union(from->box, to->box);
    inputs.word_from_box = from->box;
    inputs.word_to_box = to->box;
    inputs.word_from_em = from->em;
    inputs.word_to_em = to->em;
    const Past *past = &shot->pipeline->past;
    inputs.age = (float)fmod(past->clock - past->birth, TIME_PERIOD);
    inputs.delta_time = past->delta;
    inputs.frame_index = (float)((MAX(past->frames, 1) - 1) % (1 << FLT_MANT_DIG));
    if (reads_date(step))
        tell_date(past->epoch + past->clock, inputs.date);
    return inputs;
}

static const float *numbers_of(const Shot *shot, const Inputs *inputs, const Binding *binding)
{
    static const float TRUTHS[] = {0, 1};
    switch (binding->origin) {
    case FROM_EVENT:
        return &TRUTHS[shot->pipeline->past.presses[binding->index].has_fired];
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

// Its `content` is the version that it is to be remembered by.
static Target texture_of(const Shot *shot, const Binding *binding)
{
    const Pipeline *pipeline = shot->pipeline;
    int index = binding->index;
    Target blank = {.texture = pipeline->images->blank};
    switch (binding->origin) {
    case FROM_MASK:
        return (Target){.texture = shot->words[index]->mask,
                        .content = shot->words[index]->version};
    case FROM_MAP:
        return (Target){.texture = shot->words[index]->map, .content = shot->words[index]->version};
    case FROM_PASS:
        return pipeline->steps[index].target;
    case FROM_HISTORY: // by the frame, or drawing a frozen picture again would move it on
        return shot->scene->is_still ? blank
                                     : (Target){.texture = pipeline->steps[index].target.texture,
                                                .content = pipeline->past.frames};
    case FROM_PICTURE:
        return *shot->pictures[index];
    case FROM_IMAGE:
        return (Target){.texture = pipeline->images->textures[index].texture,
                        .content = pipeline->images->textures[index].version};
    default:
        return blank;
    }
}

static uint64_t version_of(const Shot *shot, Step *step, Executor *executor)
{
    Inputs inputs = inputs_for(shot, step);
    memo_note(&step->memo, inputs.resolution, sizeof inputs.resolution);
    if (executor->never_skips)
        memo_note(&step->memo, &executor->versions, sizeof executor->versions);
    for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
        for (unsigned i = 0; i < draw->uniforms->len; i++) {
            const Binding *binding = draw_binding(draw, i);
            if (binding->count) {
                memo_note(&step->memo, numbers_of(shot, &inputs, binding),
                          binding->count * sizeof(float));
            } else {
                uint64_t version = texture_of(shot, binding).content;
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
        const Binding *binding = draw_binding(draw, i);
        GLint location = g_array_index(draw->uniforms, ActiveUniform, i).location;
        if (binding->count == 0) {
            glActiveTexture(GL_TEXTURE0 + unit++);
            glBindTexture(GL_TEXTURE_2D, texture_of(shot, binding).texture);
        } else if (binding->is_integer) {
            glUniform1i(location, (GLint)lroundf(*numbers_of(shot, inputs, binding)));
        } else {
            set_floats[binding->count - 1](location, 1, numbers_of(shot, inputs, binding));
        }
    }
}

void shot_draw_step(const Shot *shot, const Step *step, const Executor *executor,
                    const Target *target)
{
    if (executor->before_pass) {
        glFinish();
        executor->before_pass(executor->user, shot->pipeline->look);
    }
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
        executor->on_pass(executor->user, step->pass->name, seconds_since(start));
    }
}

static bool reads_itself(const Shot *shot, const Step *step)
{
    for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
        for (unsigned i = 0; i < draw->uniforms->len; i++) {
            const Binding *binding = draw_binding(draw, i);
            if (binding->origin == FROM_HISTORY && &shot->pipeline->steps[binding->index] == step)
                return true;
        }
    }
    return false;
}

// It starts out transparent, and is stretched when its size changes.
static void fit_persistent(Step *step, Size size)
{
    if (size_equal(step->target.size, size))
        return;
    Target old = step->target;
    step->target = (Target){0};
    target_fit(&step->target, size, step->pass->format);
    target_erase(&step->target);
    if (old.texture)
        target_copy(&old, &step->target);
    target_clear(&old);
}

static void fit_buffers(const Shot *shot)
{
    Pipeline *pipeline = shot->pipeline;
    for (Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count - 1; step++) {
        Size size = step_size(pipeline, step, shot->scene, shot->size);
        if (step->pass->is_persistent)
            fit_persistent(step, size);
        else
            target_fit(&step->target, size, step->pass->format);
    }
}

static void draw_buffer(const Shot *shot, Step *step, const Executor *executor)
{
    if (!reads_itself(shot, step)) {
        shot_draw_step(shot, step, executor, &step->target);
        return;
    }
    target_fit(&step->spare, step->target.size, step->pass->format);
    shot_draw_step(shot, step, executor, &step->spare);
    Target drawn = step->spare;
    step->spare = step->target;
    step->target = drawn;
}

uint64_t shot_prepare(const Shot *shot, Executor *executor)
{
    pipeline_advance(shot->pipeline, shot->scene);
    fit_buffers(shot);
    Step *last = &shot->pipeline->steps[shot->pipeline->step_count - 1];
    for (Step *step = shot->pipeline->steps; step < last; step++) {
        uint64_t version = version_of(shot, step, executor);
        if (step->target.content != version)
            draw_buffer(shot, step, executor);
        step->target.content = version;
    }
    return version_of(shot, last, executor);
}

void shot_draw(const Shot *shot, Executor *executor, const Target *target)
{
    shot_draw_step(shot, &shot->pipeline->steps[shot->pipeline->step_count - 1], executor, target);
}
