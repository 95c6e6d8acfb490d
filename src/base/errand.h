// Work on a thread that can be left behind, for a library call that may never return.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Errand Errand;

// Takes `data`, which is freed once the work has ended and the errand has been finished.
Errand *errand_start(const char *name, void (*work)(void *data), void *data,
                     GDestroyNotify free_data);
// Whether the work ended in time. Call it once.
bool errand_wait(Errand *errand, GTimeSpan patience);
// Does not wait.
void errand_finish(Errand *errand);
