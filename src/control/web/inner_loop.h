// A libuv loop that turns inside another, on the same thread. libwebsockets closes its handles in
// stages; on a loop of its own it can be run to its end at once, whatever the outer one is closing.
#pragma once

#include <uv.h>

typedef struct {
    uv_loop_t loop;
    uv_poll_t waker;
    uv_prepare_t turner;
} InnerLoop;

// The inner loop's timers are only as prompt as the outer one's turns are frequent.
void inner_loop_open(InnerLoop *inner, uv_loop_t *outer);
// Returns when the inner loop's handles are gone; all must be closing.
void inner_loop_close(InnerLoop *inner);
