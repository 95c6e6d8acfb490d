// An error, written along the foot of the picture during a rehearsal.
#pragma once

#include "render/gl/program.h"
#include "render/masks.h"

typedef struct {
    Program *program;
    Masks *masks; // NULL until the first notice
    Report *report;
} Notice;

void notice_init(Notice *notice, Report *report);
void notice_clear(Notice *notice);

// The mask of that text, or NULL if there is no text or it is still being set.
const Mask *notice_prepare(Notice *notice, const char *text, Size size, bool patient);
// Into the bound target.
void notice_draw(const Notice *notice, const Mask *mask);
