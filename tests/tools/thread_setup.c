// Linked into programs that are built with ThreadSanitizer. GLib's locks and reference counts are
// futexes and atomics inside a library that the sanitizer cannot see, so each of our calls is
// wrapped, and tells it of exactly the ordering that GLib promises. cmake/sanitizers.cmake passes
// the linker each name that it finds here after WRAP.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): others chose the names
#include <glib.h>
#include <sanitizer/tsan_interface.h>
#include <stdatomic.h>

void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

#define WRAP(name, type, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

// For a call that touches only GLib's own memory, under GLib's own lock.
#define UNSEEN(call)                                                                               \
    (AnnotateIgnoreWritesBegin(__FILE__, __LINE__), call,                                          \
     AnnotateIgnoreWritesEnd(__FILE__, __LINE__))

WRAP(g_mutex_lock, void, GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, 0);
    __real_g_mutex_lock(mutex);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

WRAP(g_mutex_unlock, void, GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __real_g_mutex_unlock(mutex);
    __tsan_mutex_post_unlock(mutex, 0);
}

WRAP(g_mutex_clear, void, GMutex *mutex)
{
    __tsan_mutex_destroy(mutex, 0);
    __real_g_mutex_clear(mutex);
}

WRAP(g_cond_wait, void, GCond *cond, GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
    __tsan_mutex_pre_lock(mutex, 0);
    __real_g_cond_wait(cond, mutex);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

WRAP(g_cond_wait_until, gboolean, GCond *cond, GMutex *mutex, gint64 end)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
    __tsan_mutex_pre_lock(mutex, 0);
    gboolean was_signalled = __real_g_cond_wait_until(cond, mutex, end);
    __tsan_mutex_post_lock(mutex, 0, 0);
    return was_signalled;
}

WRAP(g_async_queue_push, void, GAsyncQueue *queue, void *item)
{
    __tsan_release(queue);
    UNSEEN(__real_g_async_queue_push(queue, item));
}

static void *popped(GAsyncQueue *queue, void *item)
{
    if (item)
        __tsan_acquire(queue);
    return item;
}

WRAP(g_async_queue_pop, void *, GAsyncQueue *queue)
{
    void *item = NULL;
    UNSEEN(item = __real_g_async_queue_pop(queue));
    return popped(queue, item);
}

WRAP(g_async_queue_try_pop, void *, GAsyncQueue *queue)
{
    void *item = NULL;
    UNSEEN(item = __real_g_async_queue_try_pop(queue));
    return popped(queue, item);
}

WRAP(g_async_queue_timeout_pop, void *, GAsyncQueue *queue, guint64 timeout)
{
    void *item = NULL;
    UNSEEN(item = __real_g_async_queue_timeout_pop(queue, timeout));
    return popped(queue, item);
}

// A pool's tasks start after they were pushed, and end before it is freed.
typedef struct {
    GFunc work;
    void *user;
    gboolean is_serial;
} Worker;

static void run_task(void *task, void *data)
{
    Worker *worker = data;
    __tsan_acquire(task);
    if (worker->is_serial)
        __tsan_acquire(worker);
    worker->work(task, worker->user);
    __tsan_release(worker);
}

WRAP(g_thread_pool_new, GThreadPool *, GFunc work, void *user, int threads, gboolean exclusive,
     GError **error)
{
    Worker *worker = g_memdup2(&(Worker){work, user, threads == 1}, sizeof *worker);
    GThreadPool *pool = NULL;
    UNSEEN(pool = __real_g_thread_pool_new(run_task, worker, threads, exclusive, error));
    return pool;
}

WRAP(g_thread_pool_push, gboolean, GThreadPool *pool, void *task, GError **error)
{
    __tsan_release(task);
    gboolean ok = FALSE;
    UNSEEN(ok = __real_g_thread_pool_push(pool, task, error));
    return ok;
}

WRAP(g_thread_pool_free, void, GThreadPool *pool, gboolean immediate, gboolean wait)
{
    Worker *worker = NULL;
    UNSEEN(worker = pool->user_data);
    UNSEEN(__real_g_thread_pool_free(pool, immediate, wait));
    if (wait) {
        __tsan_acquire(worker);
        g_free(worker);
    }
}

// Only the thread that drops the last reference is ordered after the others. Which one that is
// shows when GLib starts to clear or free the object.
typedef struct {
    void *object;
    GDestroyNotify clear;
} Drop;

static _Thread_local Drop dropping;

void __sanitizer_free_hook(const volatile void *memory G_GNUC_UNUSED)
{
    if (dropping.object)
        __tsan_acquire(dropping.object);
}

static void clear_last(void *object)
{
    __tsan_acquire(object);
    dropping.clear(object);
}

#define DROP(object, clear, call)                                                                  \
    Drop outer = dropping;                                                                         \
    dropping = (Drop){object, clear};                                                              \
    __tsan_release(object);                                                                        \
    call;                                                                                          \
    dropping = outer

WRAP(g_atomic_rc_box_release_full, void, void *box, GDestroyNotify clear)
{
    DROP(box, clear, __real_g_atomic_rc_box_release_full(box, clear ? clear_last : NULL));
}

WRAP(g_ref_string_release, void, char *text)
{
    DROP(text, NULL, __real_g_ref_string_release(text));
}

WRAP(g_ptr_array_unref, void, GPtrArray *array)
{
    DROP(array, NULL, __real_g_ptr_array_unref(array));
}

WRAP(g_bytes_unref, void, GBytes *bytes)
{
    DROP(bytes, NULL, __real_g_bytes_unref(bytes));
}

WRAP(g_async_queue_unref, void, GAsyncQueue *queue)
{
    DROP(queue, NULL, __real_g_async_queue_unref(queue));
}

WRAP(g_atomic_ref_count_dec, gboolean, gatomicrefcount *count)
{
    __tsan_release(count);
    gboolean is_last = __real_g_atomic_ref_count_dec(count);
    if (is_last)
        __tsan_acquire(count);
    return is_last;
}

WRAP(g_atomic_ref_count_compare, gboolean, gatomicrefcount *count, int value)
{
    gboolean is_equal = __real_g_atomic_ref_count_compare(count, value);
    if (is_equal)
        __tsan_acquire(count);
    return is_equal;
}

// RtMidi hands a callback's data to its own thread. We only ever give it one callback.
typedef void MidiCallback(double delay, const unsigned char *message, size_t size, void *user);

static MidiCallback *_Atomic midi_callback;

static void on_midi(double delay, const unsigned char *message, size_t size, void *user)
{
    __tsan_acquire(user);
    atomic_load_explicit(&midi_callback, memory_order_relaxed)(delay, message, size, user);
}

WRAP(rtmidi_in_set_callback, void, void *input, MidiCallback *callback, void *user)
{
    atomic_store_explicit(&midi_callback, callback, memory_order_relaxed);
    __tsan_release(user);
    __real_rtmidi_in_set_callback(input, on_midi, user);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
