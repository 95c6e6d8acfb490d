// A look on stage, with the words that it is going from and to.
#pragma once

#include "show/lettering.h"

typedef struct {
    LookState *look; // NULL for none
    WordSpec from, to;
    Timeline words;
} Layer;

void layer_clear(Layer *layer);
void layer_shift(Layer *layer, const Shift *shift);
// When its palettes next need settling, or INFINITY. They last were at `settled`.
double layer_next_settle(const Layer *layer, double settled);

// `inputs` are those that all looks share.
Scene *layer_evaluate(const Layer *layer, const Lettering *lettering, const Modulation *modulation,
                      double time, const Inputs *inputs, bool still);
