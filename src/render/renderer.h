// Draws frames. All calls but renderer_offer are for one thread, with its GL context current.
#pragma once

#include "render/pipeline.h"

typedef struct Renderer Renderer;

// A font that is a relative file name is looked for in `font_folders`.
Renderer *renderer_new(const char *const *font_folders, Report *report);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

// Takes the pipeline, from any thread. Offer it before a frame names its look.
void renderer_offer(Renderer *renderer, Pipeline *pipeline);
bool renderer_has(Renderer *renderer, const Look *look);

// Returns false, and draws nothing, if the target holds this picture already. A `patient` draw
// waits for every word to be set; a live one shows the last that was.
bool renderer_draw(Renderer *renderer, const Frame *frame, Target *target, bool patient);
// These two do ahead of time what would make a first draw slow. One readies the output stage, once.
// The other spends a few milliseconds on a look that has not been drawn yet, between frames.
void renderer_prime_output(Renderer *renderer, Size size);
void renderer_prime(Renderer *renderer);

Executor *renderer_executor(Renderer *renderer);
// Whether the driver has reset the context, and all its objects are gone.
bool renderer_is_lost(void);
