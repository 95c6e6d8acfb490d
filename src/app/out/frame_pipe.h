// Where raw frames go: a descriptor, with or without an ffmpeg behind it. One thread at a time.
// Whatever waits for the reader gives up once `*gives_up` is true, which any thread may make it.
#pragma once

#include "app/out/video_format.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct FramePipe FramePipe;

// Takes the descriptor.
FramePipe *frame_pipe_new(int descriptor, const atomic_bool *gives_up);
FramePipe *frame_pipe_new_stdout(const atomic_bool *gives_up);
FramePipe *frame_pipe_new_ffmpeg(const VideoJob *job, const atomic_bool *gives_up, GError **error);
// Kills an ffmpeg that has not been finished.
void frame_pipe_free(FramePipe *frames);

bool frame_pipe_write(FramePipe *frames, const uint8_t *bytes, size_t length, GError **error);
// Ends the frames, and waits for ffmpeg to have written them all.
bool frame_pipe_finish(FramePipe *frames, GError **error);

// Whether standard output is fit for raw frames.
bool frame_pipe_check_stdout(GError **error);
