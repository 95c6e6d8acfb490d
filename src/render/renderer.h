// Draws a stream of frames: the composer's picture, put in its place, dimmed, and held to a safe
// rate of flashing. All calls are for one thread, with its GL context current.
#pragma once

#include "render/composer.h"
#include "render/output/softener.h"

typedef struct Renderer Renderer;

// A font that is a relative file name is looked for in `font_folders`.
Renderer *renderer_new(const char *const *font_folders, Report *report);
void renderer_free(Renderer *renderer);

Composer *renderer_composer(Renderer *renderer);
Softener *renderer_softener(Renderer *renderer);
// Does ahead of time what would make a first use of the output stage slow.
void renderer_rehearse(Renderer *renderer, Size size);

// Returns false, and draws nothing, if the target holds this picture already. A `patient` draw
// waits for every word to be set; a live one shows the last that was.
bool renderer_draw(Renderer *renderer, const Frame *frame, Target *target, bool patient);

// Whether the flash limiter changed the last frame.
bool renderer_is_softening(const Renderer *renderer);
