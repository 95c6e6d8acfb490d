#include "render/composer.h"

// Looks that are off screen keep their targets while they are among this many drawn last.
enum { WARM_PIPELINES = 3 };

struct Composer {
    Size size; // that looks were last drawn at
    GAsyncQueue *offered;
    GQueue pipelines; // the last drawn first
    Masks *masks;
    Executor executor;
    const Stamp *stamp;
    Shot shots[2]; // of the frame that was prepared, from back to front
    int shot_count;
    Target arriving; // the look in front, during a cross-fade
    Memo memo;
};

Composer *composer_new(const char *const *font_folders, Report *report, const Stamp *stamp)
{
    Composer *composer = g_new0(Composer, 1);
    composer->offered = g_async_queue_new_full((GDestroyNotify)pipeline_free);
    composer->masks = masks_new(font_folders, report);
    composer->stamp = stamp;
    return composer;
}

void composer_free(Composer *composer)
{
    g_async_queue_unref(composer->offered);
    g_queue_clear_full(&composer->pipelines, (GDestroyNotify)pipeline_free);
    masks_free(composer->masks);
    target_clear(&composer->arriving);
    memo_clear(&composer->memo);
    g_free(composer);
}

void composer_offer(Composer *composer, Pipeline *pipeline)
{
    g_async_queue_push(composer->offered, pipeline);
}

static void sort_out_pipelines(Composer *composer)
{
    for (Pipeline *pipeline; (pipeline = g_async_queue_try_pop(composer->offered));)
        g_queue_push_tail(&composer->pipelines, pipeline);
    int place = 0;
    for (GList *link = composer->pipelines.head, *next; link; link = next) {
        Pipeline *pipeline = link->data;
        next = link->next;
        if (look_is_abandoned(pipeline->look)) {
            pipeline_free(pipeline);
            g_queue_delete_link(&composer->pipelines, link);
        } else if (place++ >= WARM_PIPELINES) {
            pipeline_release_targets(pipeline);
        }
    }
}

static Pipeline *take_pipeline(Composer *composer, const Look *look)
{
    for (GList *link = composer->pipelines.head; link; link = link->next) {
        if (((Pipeline *)link->data)->look == look) {
            g_queue_unlink(&composer->pipelines, link);
            g_queue_push_head_link(&composer->pipelines, link);
            return link->data;
        }
    }
    return NULL;
}

bool composer_has(Composer *composer, const Look *look)
{
    sort_out_pipelines(composer);
    return take_pipeline(composer, look) != NULL;
}

// False if the scene cannot be drawn yet. A word that is still being set is stood in for by the
// other.
static bool line_up(Composer *composer, const Scene *scene, Size size, Shot *shot)
{
    const Mask *from = masks_find(composer->masks, &scene->from, size);
    const Mask *to = masks_find(composer->masks, &scene->to, size);
    *shot = (Shot){.pipeline = take_pipeline(composer, scene->look), .scene = scene, .size = size};
    shot->words[WORD_FROM] = from ? from : to;
    shot->words[WORD_TO] = to ? to : from;
    shot->words[WORD_NEARER] = shot->words[scene->inputs.word_blend < 0.5F ? WORD_FROM : WORD_TO];
    return shot->pipeline && (from || to);
}

// Returns how many shots there are.
static int line_up_frame(Composer *composer, const Frame *frame, Size size, bool patient)
{
    const Scene *scenes[] = {frame->leaving, frame->scene};
    const WordSpec *words[4];
    int word_count = 0;
    for (int i = 0; i < 2; i++) {
        if (scenes[i]) {
            words[word_count++] = &scenes[i]->from;
            words[word_count++] = &scenes[i]->to;
        }
    }
    masks_prepare(composer->masks, words, word_count, size, patient);

    int count = 0;
    for (int i = 0; i < 2; i++)
        count += scenes[i] && line_up(composer, scenes[i], size, &composer->shots[count]);
    return frame->level == 0 ? 0 : count == 2 && frame->mix == 0 ? 1 : count;
}

uint64_t composer_prepare(Composer *composer, const Frame *frame, Size size, bool patient)
{
    sort_out_pipelines(composer);
    composer->size = size;
    composer->shot_count = line_up_frame(composer, frame, size, patient);
    if (composer->shot_count == 0)
        return 0;
    memo_note(&composer->memo, &frame->mix, sizeof frame->mix);
    for (int i = 0; i < composer->shot_count; i++) {
        uint64_t version = shot_prepare(&composer->shots[i], &composer->executor);
        memo_note(&composer->memo, &version, sizeof version);
    }
    return memo_version(&composer->memo, &composer->executor.versions);
}

void composer_draw(Composer *composer, const Frame *frame, const Target *target)
{
    shot_draw(&composer->shots[0], &composer->executor, target);
    if (composer->shot_count == 1)
        return;
    target_fit(&composer->arriving, target->size, FORMAT_PICTURE);
    shot_draw(&composer->shots[1], &composer->executor, &composer->arriving);
    target_bind(target);
    stamp_draw(composer->stamp, &composer->arriving, &QUAD_WHOLE, SAMPLE_EXACT, frame->mix);
}

void composer_prime(Composer *composer)
{
    for (GList *link = composer->pipelines.head; link; link = link->next) {
        const Pipeline *pipeline = link->data;
        for (const Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count;
             step++) {
            for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
                if (draw->program->is_primed)
                    continue;
                draw->program->is_primed = true;
                pipeline_rehearse(pipeline, step, draw, composer->size);
                return;
            }
        }
    }
}

Executor *composer_executor(Composer *composer)
{
    return &composer->executor;
}
