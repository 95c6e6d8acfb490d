// Makes parameters of the uniforms of a look's passes, and settles where each gets its value.
#pragma once

#include "look/look.h"

// A pass, and the "with" object that ties some of its uniforms to other names or to numbers.
typedef struct {
    Json *json;
    const cJSON *with;
} Wiring;

// `wirings` has one for each pass.
bool wiring_link(Look *look, const Wiring *wirings, GError **error);
