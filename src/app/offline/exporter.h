// Where a render's frames go: PNG files, a video or standard output. A thread of its own encodes
// them while the next are drawn.
#pragma once

#include "app/out/video_format.h"
#include "render/gl/readback.h"

#include <signal.h>

typedef struct Exporter Exporter;

// `job` says what the frames are, and its destination is OUT; its format is NULL unless that is a
// video. A sequence's files count from `first_number`. An interruption fails any wait.
Exporter *exporter_open(const VideoJob *job, int64_t first_number, const sigset_t *interruptions,
                        GError **error);
// Unless the exporter was finished, no file is left and none has been replaced.
void exporter_free(Exporter *exporter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exporter, exporter_free)

// Takes the capture. A failure may be that of an earlier one.
bool exporter_put(Exporter *exporter, Capture *capture, GError **error);
bool exporter_finish(Exporter *exporter, GError **error);

// Whether OUT is something that a render can write, of one frame or of `several`.
bool exporter_check(const char *out, bool several, GError **error);
