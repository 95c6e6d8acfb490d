// Whoever takes the frames of a show that is playing: standard output, a named pipe, or an ffmpeg
// that writes a file, a stream or a camera. One thread at a time.
#pragma once

#include "app/out/video_format.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct Consumer Consumer;

// Whether OUT is something that playing can write.
bool consumer_check(const char *out, bool has_alpha, GError **error);
// The job's destination is OUT. `gives_up` is as for a frame pipe.
Consumer *consumer_open(const VideoJob *job, const atomic_bool *gives_up, GError **error);
// Lets ffmpeg finish, unless it gives up first. A file that got no frame is removed.
void consumer_close(Consumer *consumer);

// Fails while there is nobody to take the frame. One that can come back is tried again by and by.
bool consumer_write(Consumer *consumer, const uint8_t *rgba, GError **error);
