// Draws frames. All calls but renderer_offer are for one thread, with its GL context current.
#pragma once

#include "render/pipeline.h"

typedef struct Renderer Renderer;

typedef struct {
    const char *const *font_folders;
    Report *report;
    Size size; // as expected; each draw may differ
    bool has_window;
} RendererOptions;

Renderer *renderer_new(const RendererOptions *options);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

// Takes the pipeline, from any thread. Offer it before a frame names its look.
void renderer_offer(Renderer *renderer, Pipeline *pipeline);
bool renderer_has(Renderer *renderer, const Look *look);

// Returns false, and draws nothing, if the target holds this picture already. A `patient` draw
// waits for every word to be set; a live one shows the last that was.
bool renderer_draw(Renderer *renderer, const Frame *frame, Target *target, bool patient);
// Spends a few milliseconds on a look that has not been drawn yet, so that its first frame is
// quick. It may draw on the window, so call it after a swap.
void renderer_prime(Renderer *renderer);

Executor *renderer_executor(Renderer *renderer);
// Whether the driver has reset the context, and all its objects are gone.
bool renderer_is_lost(void);
