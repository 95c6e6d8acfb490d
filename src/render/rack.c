#include "render/rack.h"

// Looks that are off screen keep their targets while they are among this many drawn last.
enum { WARM_PIPELINES = 3 };

void rack_init(Rack *rack)
{
    *rack = (Rack){.offered = g_async_queue_new_full((GDestroyNotify)pipeline_free)};
}

void rack_clear(Rack *rack)
{
    g_async_queue_unref(rack->offered);
    g_queue_clear_full(&rack->pipelines, (GDestroyNotify)pipeline_free);
}

void rack_offer(Rack *rack, Pipeline *pipeline)
{
    g_async_queue_push(rack->offered, pipeline);
}

void rack_sort_out(Rack *rack)
{
    for (Pipeline *pipeline; (pipeline = g_async_queue_try_pop(rack->offered));)
        g_queue_push_tail(&rack->pipelines, pipeline);
    int place = 0;
    for (GList *link = rack->pipelines.head, *next; link; link = next) {
        Pipeline *pipeline = link->data;
        next = link->next;
        if (look_is_abandoned(pipeline->look)) {
            pipeline_free(pipeline);
            g_queue_delete_link(&rack->pipelines, link);
        } else if (place++ >= WARM_PIPELINES) {
            pipeline_release_targets(pipeline);
        }
    }
}

Pipeline *rack_find(const Rack *rack, const Look *look)
{
    for (GList *link = rack->pipelines.head; link; link = link->next) {
        if (((Pipeline *)link->data)->look == look)
            return link->data;
    }
    return NULL;
}

Pipeline *rack_take(Rack *rack, const Look *look)
{
    Pipeline *pipeline = rack_find(rack, look);
    if (g_queue_remove(&rack->pipelines, pipeline))
        g_queue_push_head(&rack->pipelines, pipeline);
    return pipeline;
}

void rack_prime(const Rack *rack, Size picture)
{
    for (GList *link = rack->pipelines.head; link; link = link->next) {
        const Pipeline *pipeline = link->data;
        for (const Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count;
             step++) {
            for (const Draw *draw = step->draws; draw < step->draws + step->draw_count; draw++) {
                if (draw->program->is_primed)
                    continue;
                draw->program->is_primed = true;
                pipeline_rehearse(pipeline, step, draw, picture);
                return;
            }
        }
    }
}
