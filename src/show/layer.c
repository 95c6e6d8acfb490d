#include "show/layer.h"

void layer_clear(Layer *layer)
{
    word_spec_clear(&layer->from);
    word_spec_clear(&layer->to);
    *layer = (Layer){0};
}

void layer_shift(Layer *layer, const Shift *shift)
{
    timeline_shift(&layer->words, shift);
    if (layer->look)
        timeline_shift(&layer->look->palettes.change, shift);
}

double layer_next_settle(const Layer *layer, double settled)
{
    double swap = layer->look ? layer->look->palettes.change.swap : 0;
    return swap > settled ? swap : INFINITY;
}

Scene *layer_evaluate(const Layer *layer, const Lettering *lettering, const Modulation *modulation,
                      double time, const Inputs *inputs, bool still)
{
    Scene *scene = look_state_evaluate(layer->look, modulation, time, still);
    const WordSpec *from = time < layer->words.end ? &layer->from : &layer->to;
    scene->from = lettering_place(lettering, layer->look, modulation, from, time);
    scene->to = lettering_place(lettering, layer->look, modulation, &layer->to, time);

    scene->inputs = *inputs;
    scene->inputs.progress = (float)timeline_progress(&layer->words, time);
    scene->inputs.word_blend = (float)timeline_blend(&layer->words, time);
    if (layer->look->look->transition == TRANSITION_DISPERSE)
        scene->inputs.disperse =
            fmaxf(inputs->disperse, (float)timeline_pulse(&layer->words, time));
    return scene;
}
