// The flash limiter's hands: samples each finished frame, and mixes the last one back into it when
// the limiter says so.
#pragma once

#include "render/output/stamp.h"
#include "show/frame.h"

typedef struct Softener Softener;

// `stamp` is borrowed.
Softener *softener_new(const Stamp *stamp);
void softener_free(Softener *softener);

// `target` holds the frame, and the crowd sees what is within `bounds`.
void softener_apply(Softener *softener, const Frame *frame, const Target *target, Box bounds);
// While it is, every frame must be drawn, even one that is the same as the last.
bool softener_is_engaged(const Softener *softener);

// For a benchmark: `hear`, unless it is NULL, learns how long each frame took here.
typedef void SoftenerTimer(void *user, bool softens, double seconds);
void softener_time(Softener *softener, SoftenerTimer *hear, void *user);
