// Where a render's frames go: PNG files, a video or standard output. A thread of its own encodes
// them while the next are drawn.
#pragma once

#include "app/out/format.h"
#include "render/readback.h"

#include <signal.h>

typedef struct Sink Sink;

// `job` says what the frames are, and its destination is OUT; its format is NULL unless that is a
// video. A sequence's files count from `first_number`. An interruption fails any wait.
Sink *sink_open(const VideoJob *job, int64_t first_number, const sigset_t *interruptions,
                GError **error);
// Unless the sink was finished, no file is left and none has been replaced.
void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

// Takes the capture. A failure may be that of an earlier one.
bool sink_put(Sink *sink, Capture *capture, GError **error);
bool sink_finish(Sink *sink, GError **error);

// Whether OUT is something that a render can write, of one frame or of `several`.
bool sink_check(const char *out, bool several, GError **error);
