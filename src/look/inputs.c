#include "look/inputs.h"

#include <stddef.h>
#include <string.h>

#define INPUT(field, numbers)                                                                      \
    {                                                                                              \
        .name = #field, .origin = FROM_INPUTS, .index = offsetof(Inputs, field),                   \
        .count = (numbers)                                                                         \
    }

const Binding ENGINE_BINDINGS[] = {
    INPUT(resolution, 2),
    INPUT(aspect, 1),
    INPUT(time, 1),
    INPUT(beat, 1),
    INPUT(delta_time, 1),
    {"frame_index", FROM_INPUTS, offsetof(Inputs, frame_index), .count = 1, .is_integer = true},
    INPUT(wall_opacity, 1),
    INPUT(disperse, 1),
    INPUT(progress, 1),
    INPUT(word_blend, 1),
    INPUT(pointer, 2),
    INPUT(pointer_velocity, 2),
    INPUT(pointer_on, 1),
    INPUT(audio_level, 1),
    INPUT(audio_low, 1),
    INPUT(audio_mid, 1),
    INPUT(audio_high, 1),
    INPUT(audio_onset, 1),
    INPUT(word_box, 4),
    INPUT(word_from_box, 4),
    INPUT(word_to_box, 4),
    INPUT(word_from_em, 1),
    INPUT(word_to_em, 1),
    {.name = "word", .origin = FROM_MASK, .index = WORD_NEARER},
    {.name = "word_from", .origin = FROM_MASK, .index = WORD_FROM},
    {.name = "word_to", .origin = FROM_MASK, .index = WORD_TO},
    {.name = "word_map", .origin = FROM_MAP, .index = WORD_NEARER},
    {.name = "word_from_map", .origin = FROM_MAP, .index = WORD_FROM},
    {.name = "word_to_map", .origin = FROM_MAP, .index = WORD_TO},
};
const int ENGINE_BINDING_COUNT = sizeof ENGINE_BINDINGS / sizeof *ENGINE_BINDINGS;

const Binding DATE_BINDING = {"DATE", FROM_INPUTS, offsetof(Inputs, date), .count = 4};
const Binding AGE_BINDING = {"TIME", FROM_INPUTS, offsetof(Inputs, age), .count = 1};

const Binding *engine_binding(const char *name)
{
    for (int i = 0; i < ENGINE_BINDING_COUNT; i++) {
        if (strcmp(ENGINE_BINDINGS[i].name, name) == 0)
            return &ENGINE_BINDINGS[i];
    }
    return NULL;
}
