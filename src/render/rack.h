// The pipelines that the drawing thread has. All calls but rack_offer are for that thread.
#pragma once

#include "render/pipeline.h"

typedef struct {
    GAsyncQueue *offered;
    GQueue pipelines; // the last drawn first
} Rack;

void rack_init(Rack *rack);
void rack_clear(Rack *rack);

// Takes the pipeline, from any thread.
void rack_offer(Rack *rack, Pipeline *pipeline);
// Takes in what was offered, drops what nothing can ask for again, and frees idle targets.
void rack_sort_out(Rack *rack);
Pipeline *rack_find(const Rack *rack, const Look *look);
// The same, for one that is about to be drawn.
Pipeline *rack_take(Rack *rack, const Look *look);
// Rehearses one program that this context has not drawn yet.
void rack_prime(const Rack *rack, Size picture);
