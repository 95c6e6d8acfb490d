// Drawing a session with no display, on one thread, waiting for whatever a frame needs.
#pragma once

#include "app/session/session.h"
#include "render/compiler.h"
#include "render/gl/headless.h"
#include "render/renderer.h"
#include "render/trial.h"

typedef struct {
    Session *session;
    Headless *headless;
    Compiler *compiler;
    Trial *trial;
    Renderer *renderer;
    Target target;
} Offline;

Offline *offline_new(Session *session, Size size, GError **error);
void offline_free(Offline *offline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Offline, offline_free)

// Leaves the show's picture at `time` in the target. Fails if a shader in it does not compile,
// or would never end.
bool offline_draw(Offline *offline, double time, GError **error);
