#include "render/renderer.h"

#include "render/output.h"

#include <math.h>

// Looks that are off screen keep their targets while they are among this many drawn last.
enum { WARM_PIPELINES = 3 };

struct Renderer {
    Size size; // that looks were last drawn at
    GAsyncQueue *offered;
    GQueue pipelines; // the last drawn first
    Masks *masks;
    Executor executor;
    Output output;
    Target picture; // for a look that cannot go straight to the target
    Memo memo;
    GLuint vertex_array;
};

Renderer *renderer_new(const char *const *font_folders, Report *report)
{
    Renderer *renderer = g_new0(Renderer, 1);
    renderer->offered = g_async_queue_new_full((GDestroyNotify)pipeline_free);
    renderer->masks = masks_new(font_folders, report);
    renderer->vertex_array = vertex_array_new();
    output_init(&renderer->output);
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    g_async_queue_unref(renderer->offered);
    g_queue_clear_full(&renderer->pipelines, (GDestroyNotify)pipeline_free);
    masks_free(renderer->masks);
    output_clear(&renderer->output);
    target_clear(&renderer->picture);
    memo_clear(&renderer->memo);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    g_free(renderer);
}

void renderer_offer(Renderer *renderer, Pipeline *pipeline)
{
    g_async_queue_push(renderer->offered, pipeline);
}

static void sort_out_pipelines(Renderer *renderer)
{
    for (Pipeline *pipeline; (pipeline = g_async_queue_try_pop(renderer->offered));)
        g_queue_push_tail(&renderer->pipelines, pipeline);
    int place = 0;
    for (GList *link = renderer->pipelines.head, *next; link; link = next) {
        Pipeline *pipeline = link->data;
        next = link->next;
        if (look_is_abandoned(pipeline->look)) {
            pipeline_free(pipeline);
            g_queue_delete_link(&renderer->pipelines, link);
        } else if (place++ >= WARM_PIPELINES) {
            pipeline_release_targets(pipeline);
        }
    }
}

static Pipeline *take_pipeline(Renderer *renderer, const Look *look)
{
    for (GList *link = renderer->pipelines.head; link; link = link->next) {
        if (((Pipeline *)link->data)->look == look) {
            g_queue_unlink(&renderer->pipelines, link);
            g_queue_push_head_link(&renderer->pipelines, link);
            return link->data;
        }
    }
    return NULL;
}

bool renderer_has(Renderer *renderer, const Look *look)
{
    sort_out_pipelines(renderer);
    return take_pipeline(renderer, look) != NULL;
}

// False if the scene cannot be drawn yet. A word that is still being set is stood in for by the
// other.
static bool line_up(Renderer *renderer, const Scene *scene, Size size, Shot *shot)
{
    const Mask *from = masks_find(renderer->masks, &scene->from, size);
    const Mask *to = masks_find(renderer->masks, &scene->to, size);
    *shot = (Shot){.pipeline = take_pipeline(renderer, scene->look), .scene = scene, .size = size};
    shot->words[WORD_FROM] = from ? from : to;
    shot->words[WORD_TO] = to ? to : from;
    shot->words[WORD_NEARER] = shot->words[scene->inputs.word_blend < 0.5F ? WORD_FROM : WORD_TO];
    return shot->pipeline && (from || to);
}

// The shots of a frame, from back to front. Returns how many there are.
static int line_up_frame(Renderer *renderer, const Frame *frame, const WordSpec *notice, Size size,
                         bool patient, Shot shots[static 2])
{
    const Scene *scenes[] = {frame->leaving, frame->scene};
    const WordSpec *words[5] = {notice};
    int word_count = notice != NULL;
    for (int i = 0; i < 2; i++) {
        if (scenes[i]) {
            words[word_count++] = &scenes[i]->from;
            words[word_count++] = &scenes[i]->to;
        }
    }
    masks_prepare(renderer->masks, words, word_count, size, patient);

    int count = 0;
    for (int i = 0; i < 2; i++)
        count += scenes[i] && line_up(renderer, scenes[i], size, &shots[count]);
    return frame->level == 0 ? 0 : count == 2 && frame->mix == 0 ? 1 : count;
}

static void lay_shot(Renderer *renderer, const Shot *shot, const Target *target, float level,
                     float opacity)
{
    bool is_scaled = !size_equal(shot->size, target->size);
    if (!is_scaled && level == 1 && opacity == 1) {
        shot_draw(shot, &renderer->executor, target);
        return;
    }
    target_fit(&renderer->picture, shot->size, FORMAT_PICTURE);
    shot_draw(shot, &renderer->executor, &renderer->picture);
    target_bind(target);
    output_lay_picture(&renderer->output, &renderer->picture, is_scaled, level, opacity);
}

static Size scaled_size(Size size, float scale)
{
    scale = fminf(scale, PICTURE_SIDE_LIMIT / (float)MAX(size.width, size.height));
    return (Size){(int)ceilf((float)size.width * scale), (int)ceilf((float)size.height * scale)};
}

static uint64_t prepare(Renderer *renderer, const Frame *frame, const Shot *shots, int count,
                        const Mask *notice)
{
    Memo *memo = &renderer->memo;
    memo_note(memo, (float[]){frame->level, frame->mix}, 2 * sizeof(float));
    if (notice)
        memo_note(memo, &notice->version, sizeof notice->version);
    for (int i = 0; i < count; i++) {
        uint64_t version = shot_prepare(&shots[i], &renderer->executor);
        memo_note(memo, &version, sizeof version);
    }
    return memo_version(memo, &renderer->executor.versions);
}

bool renderer_draw(Renderer *renderer, const Frame *frame, Target *target, bool patient)
{
    sort_out_pipelines(renderer);
    Size size = renderer->size = scaled_size(target->size, frame->scale);
    WordSpec notice_spec = frame->notice ? output_notice_spec(frame->notice, size) : (WordSpec){0};
    Shot shots[2];
    int count =
        line_up_frame(renderer, frame, frame->notice ? &notice_spec : NULL, size, patient, shots);
    const Mask *notice = frame->notice ? masks_find(renderer->masks, &notice_spec, size) : NULL;
    word_spec_clear(&notice_spec);

    bool is_waiting_for_word = count == 0 && frame->scene && frame->level > 0;
    if (is_waiting_for_word && target->content)
        return false;
    uint64_t version = prepare(renderer, frame, shots, count, notice);
    if (target->content == version)
        return false;
    target->content = version;

    target_bind(target);
    if (count == 0)
        glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < count; i++)
        lay_shot(renderer, &shots[i], target, frame->level, i == 0 ? 1 : frame->mix);
    if (notice)
        output_lay_notice(&renderer->output, notice);
    return true;
}

void renderer_prime_output(Renderer *renderer, Size size)
{
    output_rehearse(&renderer->output, size);
}

void renderer_prime(Renderer *renderer)
{
    for (GList *link = renderer->pipelines.head; link; link = link->next) {
        const Pipeline *pipeline = link->data;
        for (const Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count;
             step++) {
            for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
                if (draw->program->is_primed)
                    continue;
                draw->program->is_primed = true;
                pipeline_rehearse(pipeline, step, draw, renderer->size);
                return;
            }
        }
    }
}

Executor *renderer_executor(Renderer *renderer)
{
    return &renderer->executor;
}

bool renderer_is_lost(void)
{
    return GLAD_GL_ARB_robustness && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}
