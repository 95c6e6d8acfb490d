// Words as textures. They are set on a thread of their own; all calls are for the drawing thread.
#pragma once

#include "base/report.h"
#include "render/gl/target.h"
#include "text/word.h"

typedef struct {
    WordSpec spec;
    Size size;
    GLuint mask, map;
    Box box;
    float em;
    uint64_t version;
    uint64_t last_used; // a frame
} Mask;

typedef struct Masks Masks;

// A font that is a relative file name is looked for in `font_folders`.
Masks *masks_new(const char *const *font_folders, Report *report);
void masks_free(Masks *masks);

// Call once a frame. Asks for those of `specs` that are missing, and waits for them: to the end if
// `patient`, and otherwise only as long as a frame can spare.
void masks_prepare(Masks *masks, const WordSpec *const *specs, int count, Size size, bool patient);
// That word's mask, or while it is being set an older one of the same text, or NULL.
const Mask *masks_find(Masks *masks, const WordSpec *spec, Size size);
