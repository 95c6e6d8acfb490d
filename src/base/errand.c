#include "base/errand.h"

// Shared by count between its thread and whoever started it.
struct Errand {
    void (*work)(void *data);
    void *data;
    GDestroyNotify free_data;
    GAsyncQueue *ended;
    GThread *thread; // NULL once it has been joined
};

static void errand_clear(void *data)
{
    Errand *errand = data;
    errand->free_data(errand->data);
    g_async_queue_unref(errand->ended);
}

static void *run(void *data)
{
    Errand *errand = data;
    errand->work(errand->data);
    g_async_queue_push(errand->ended, errand);
    g_atomic_rc_box_release_full(errand, errand_clear);
    return NULL;
}

Errand *errand_start(const char *name, void (*work)(void *data), void *data,
                     GDestroyNotify free_data)
{
    Errand *errand = g_atomic_rc_box_new(Errand);
    *errand = (Errand){work, data, free_data, .ended = g_async_queue_new()};
    errand->thread = g_thread_new(name, run, g_atomic_rc_box_acquire(errand));
    return errand;
}

bool errand_wait(Errand *errand, GTimeSpan patience)
{
    if (!g_async_queue_timeout_pop(errand->ended, patience))
        return false;
    g_thread_join(g_steal_pointer(&errand->thread));
    return true;
}

void errand_finish(Errand *errand)
{
    g_clear_pointer(&errand->thread, g_thread_unref);
    g_atomic_rc_box_release_full(errand, errand_clear);
}
