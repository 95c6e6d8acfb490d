// A trial draw of each new shader, on a few pixels, to find one that would stop the show before it
// does. All calls are for the compiler's thread.
#pragma once

#include "render/pipeline.h"

typedef struct Trial Trial;

Trial *trial_new(void);
void trial_free(Trial *trial);

// Fails if a pass, with its default values, would take over `limit` seconds for that picture.
// Every pipeline of a compiler must come here before it is drawn: only shaders that have not passed
// before are tried, since the drawing thread may be using the others.
bool trial_judge(Trial *trial, Pipeline *pipeline, Size picture, double limit, GError **error);
