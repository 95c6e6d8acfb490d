#include "render/pipeline.h"

#include "look/foreign/expression.h"
#include "look/pass.h"

#include <math.h>

static const double LONGEST_DELTA = 1;
// Between them, the buffers whose sides are expressions hold at most this many pixels; but each may
// be as large as the picture.
static const double SIZED_PIXEL_LIMIT = 32 << 20;

void draw_clear(Draw *draw)
{
    program_unref(draw->program);
    g_array_unref(draw->uniforms);
}

Pipeline *pipeline_new(Look *look, Images *images)
{
    Pipeline *pipeline = g_malloc0(sizeof *pipeline + look->passes->len * sizeof *pipeline->steps);
    pipeline->look = look_ref(look);
    pipeline->retired = g_ptr_array_new_with_free_func((GDestroyNotify)program_unref);
    pipeline->images = images;
    pipeline->past.presses = g_malloc0_n(look->params->len, sizeof *pipeline->past.presses);
    pipeline->step_count = (int)look->passes->len;
    for (int i = 0; i < pipeline->step_count; i++)
        pipeline->steps[i].pass = look->passes->pdata[i];
    return pipeline;
}

Pipeline *pipeline_copy(const Pipeline *pipeline)
{
    Pipeline *copy = pipeline_new(pipeline->look, images_ref(pipeline->images));
    for (int i = 0; i < pipeline->step_count; i++) {
        const Step *from = &pipeline->steps[i];
        Step *to = &copy->steps[i];
        for (const Draw *draw = from->draws; draw < from->draws + from->draw_count; draw++)
            to->draws[to->draw_count++] =
                (Draw){program_ref(draw->program), g_array_ref(draw->uniforms)};
    }
    return copy;
}

void pipeline_release_targets(Pipeline *pipeline)
{
    for (int i = 0; i < pipeline->step_count; i++) {
        target_clear(&pipeline->steps[i].target);
        target_clear(&pipeline->steps[i].spare);
    }
    pipeline->past.frames = 0;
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
    images_unref(pipeline->images);
    g_free(pipeline->past.presses);
    look_unref(pipeline->look);
    g_free(pipeline);
}

void pipeline_advance(Pipeline *pipeline, const Scene *scene)
{
    Past *past = &pipeline->past;
    bool is_first = past->frames == 0;
    for (int i = 0; i < (int)pipeline->look->params->len; i++) {
        const float *press = scene->params[i].value;
        past->presses[i].has_fired =
            is_first ? press[PRESS_IS_FRESH] != 0 : press[PRESS_COUNT] != past->presses[i].count;
        past->presses[i].count = press[PRESS_COUNT];
    }
    images_hear(pipeline->images, pipeline->look, scene->sound);
    if (is_first) {
        past->birth = scene->clock;
        past->epoch = (double)g_get_real_time() / G_USEC_PER_SEC - scene->clock;
    }
    if (is_first || scene->is_still) {
        past->frames = 1;
        past->delta = 0;
        past->clock = scene->is_still && !is_first ? past->clock : scene->clock;
    } else if (scene->clock != past->clock) {
        past->frames++;
        past->delta = (float)CLAMP(scene->clock - past->clock, 0, LONGEST_DELTA);
        past->clock = scene->clock;
    }
}

static int side_of(const char *expression, const SizeNames *names, int usual)
{
    double side = usual;
    if (expression)
        expression_evaluate(expression, pass_read_size_name, names, &side, NULL);
    return (int)fmin(fmax(side, 1), PICTURE_SIDE_LIMIT); // NaN gives 1
}

Size step_size(const Pipeline *pipeline, const Step *step, const Scene *scene, Size picture)
{
    const Pass *pass = step->pass;
    if (!pass->sides[0] && !pass->sides[1])
        return pass_size(pass, picture);
    SizeNames names = {pipeline->look, pass, picture, scene ? scene->params : NULL};
    Size size = {side_of(pass->sides[0], &names, picture.width),
                 side_of(pass->sides[1], &names, picture.height)};
    double room =
        fmax(SIZED_PIXEL_LIMIT / pipeline->step_count, 1.0 * picture.width * picture.height);
    double shrink = fmin(sqrt(room / size.width / size.height), 1);
    return (Size){(int)ceil(size.width * shrink), (int)ceil(size.height * shrink)};
}

static TextureKind texture_kind(const Pipeline *pipeline, const Binding *binding, Size picture)
{
    switch (binding->origin) {
    case FROM_MASK:
        return (TextureKind){FORMAT_R8, picture};
    case FROM_MAP:
        return (TextureKind){FORMAT_RG8, canvas_size(picture)};
    case FROM_PASS:
    case FROM_HISTORY: {
        const Step *step = &pipeline->steps[binding->index];
        return (TextureKind){step->pass->format, step_size(pipeline, step, NULL, picture)};
    }
    case FROM_PICTURE:
        return (TextureKind){FORMAT_PICTURE, picture};
    case FROM_IMAGE:
        return (TextureKind){FORMAT_RGBA8, pipeline->images->textures[binding->index].size};
    default:
        return (TextureKind){FORMAT_RGBA8, {1, 1}};
    }
}

void pipeline_rehearse(const Pipeline *pipeline, const Step *step, const Draw *draw, Size picture)
{
    TextureKind inputs[PROGRAM_TEXTURE_LIMIT];
    int count = 0;
    for (unsigned i = 0; i < draw->uniforms->len; i++) {
        if (draw_binding(draw, i)->count == 0)
            inputs[count++] = texture_kind(pipeline, draw_binding(draw, i), picture);
    }
    program_rehearse(draw->program, step->pass->format, inputs, count);
}
