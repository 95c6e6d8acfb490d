// Where raw frames go: a descriptor, with or without an ffmpeg behind it. One thread at a time.
// Whatever waits for the reader gives up once `*gives_up` is true, which any thread may make it.
#pragma once

#include "app/out/format.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct Outlet Outlet;

// Takes the descriptor.
Outlet *outlet_new(int descriptor, const atomic_bool *gives_up);
Outlet *outlet_new_stdout(const atomic_bool *gives_up);
Outlet *outlet_new_ffmpeg(const VideoJob *job, const atomic_bool *gives_up, GError **error);
// Kills an ffmpeg that has not been finished.
void outlet_free(Outlet *outlet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlet, outlet_free)

bool outlet_write(Outlet *outlet, const uint8_t *bytes, size_t length, GError **error);
// Ends the frames, and waits for ffmpeg to have written them all.
bool outlet_finish(Outlet *outlet, GError **error);

// Whether standard output is fit for raw frames.
bool outlet_check_stdout(GError **error);
