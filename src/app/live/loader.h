// The loading thread: watches the shader folders, and reads and compiles each look that changes.
// Only a look that is whole reaches the renderer and the show.
#pragma once

#include "app/window/screen.h"
#include "render/renderer.h"

typedef struct Loader Loader;

Loader *loader_start(Gig *gig, Screen *screen, Renderer *renderer);
void loader_stop(Loader *loader);

// For the drawing thread: this version of a look has really run, and is worth keeping a copy of.
void loader_note_drawn(Loader *loader, const Look *look);
