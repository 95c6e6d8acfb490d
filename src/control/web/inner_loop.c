#include "control/web/inner_loop.h"

#include <glib.h>

// A turn may ask for another, as when it has something to write. A flood must not keep the thread.
enum { TURNS_AT_ONCE = 8 };

static void turn(uv_prepare_t *turner)
{
    uv_loop_t *loop = turner->data;
    for (int i = 0; i < TURNS_AT_ONCE; i++) {
        uv_run(loop, UV_RUN_NOWAIT);
        if (uv_backend_timeout(loop) != 0)
            break;
    }
}

// Waking is enough: the outer loop comes round to `turn`.
static void wake(uv_poll_t *waker G_GNUC_UNUSED, int status G_GNUC_UNUSED, int events G_GNUC_UNUSED)
{
}

void inner_loop_open(InnerLoop *inner, uv_loop_t *outer)
{
    uv_loop_init(&inner->loop);
    uv_poll_init(outer, &inner->waker, uv_backend_fd(&inner->loop));
    uv_poll_start(&inner->waker, UV_READABLE, wake);
    uv_prepare_init(outer, &inner->turner);
    inner->turner.data = &inner->loop;
    uv_prepare_start(&inner->turner, turn);
}

void inner_loop_close(InnerLoop *inner)
{
    uv_close((uv_handle_t *)&inner->waker, NULL);
    uv_close((uv_handle_t *)&inner->turner, NULL);
    uv_run(&inner->loop, UV_RUN_DEFAULT);
    uv_loop_close(&inner->loop);
}
