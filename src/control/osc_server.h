// OSC over UDP on loopback, on sockets of our own, since liblo's listen on every interface.
// All calls, and the callback, are on the loop's thread.
#pragma once

#include "base/report.h"
#include "param/command.h"

#include <uv.h>

typedef struct OscServer OscServer;

// Applies `commands` together. What it adds to `answers` goes back to the sender.
typedef void (*OscHandler)(void *user, const GPtrArray *commands, GPtrArray *answers);

// Port 0 takes any free one. After a failure too, the loop must run to close what was opened.
OscServer *osc_server_open(uv_loop_t *loop, int port, Report *report, OscHandler handler,
                           void *user, GError **error);
// It is freed as the loop runs.
void osc_server_close(OscServer *server);
int osc_server_port(const OscServer *server);
