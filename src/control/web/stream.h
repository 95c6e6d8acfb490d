// One WebSocket client. Binary frames are OSC, both ways. Text frames are OSCQuery's commands, and
// two for the remote: PING is answered with PONG, and PREVIEW with the next new picture, as a JPEG.
#pragma once

#include "control/hub.h"

#include <libwebsockets.h>

typedef struct Stream Stream;

Stream *stream_new(Hub *hub, struct lws *wsi, const char *sender);
void stream_free(Stream *stream);

// Both return false if the connection is to be closed.
bool stream_receive(Stream *stream, const void *fragment, size_t size);
bool stream_write(Stream *stream);

void stream_tick(Stream *stream);
