// The mouse or an XY pad, followed by a spring so that its motion is smooth at any message rate.
#pragma once

#include "look/inputs.h"
#include "show/modulation.h"

enum { POINTER_PLACE, POINTER_ON, POINTER_LAG, POINTER_PARAMS };

// Critically damped, and solved in closed form from its last change of target.
typedef struct {
    double time, target, gap, velocity, stiffness;
} Spring;

typedef struct {
    Param *params[POINTER_PARAMS];
    Spring place[2], presence;
} Pointer;

void pointer_init(Pointer *pointer, Registry *registry);
void pointer_settle(Pointer *pointer, const Modulation *modulation, Moment at);
void pointer_evaluate(const Pointer *pointer, double time, Inputs *inputs);
