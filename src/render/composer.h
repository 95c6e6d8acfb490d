// Makes one picture of a frame's looks, transition, backdrop and effects. All calls but
// composer_offer are for the drawing thread.
#pragma once

#include "render/output/stamp.h"
#include "render/shot.h"

typedef struct Composer Composer;

// A font that is a relative file name is looked for in `font_folders`. `stamp` is borrowed.
Composer *composer_new(const char *const *font_folders, Report *report, const Stamp *stamp);
void composer_free(Composer *composer);

// Takes the pipeline, from any thread. Offer it before a frame names its look.
void composer_offer(Composer *composer, Pipeline *pipeline);
bool composer_has(Composer *composer, const Look *look);
// Spends a few milliseconds on a look that has not been drawn yet, so that its first draw is quick.
void composer_prime(Composer *composer);
Executor *composer_executor(Composer *composer);

// Does all but the last draws of a picture of that size, and returns its version; or 0 if no look
// or word is ready. A `patient` call waits for every word to be set; a live one takes the last that
// was. Nothing is drawn for a frame that is blacked out.
uint64_t composer_prepare(Composer *composer, const Frame *frame, Size size, bool patient);
// Finishes the picture that was just prepared, in a target of its size.
void composer_draw(Composer *composer, const Frame *frame, const Target *target);
