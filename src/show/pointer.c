#include "show/pointer.h"

#include <math.h>

static const double PRESENCE_STIFFNESS = 14;
// A spring this near its target is at rest, so that the passes that read it can be skipped.
static const double AT_REST = 2e-4;

static void moved(void *owner, const Event *event G_GNUC_UNUSED)
{
    param_set_number(((Pointer *)owner)->params[POINTER_ON], 1);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [POINTER_PLACE] = {"", PARAM_VEC2, 0, 0, 1, .initial = {.number = {0.5, 0.5}}, .act = moved,
        .help = "x and y from the bottom left; turns the pointer on"},
    [POINTER_ON] = {"/on", PARAM_BOOL, .help = "Whether the pointer touches the picture"},
    [POINTER_LAG] = {"/lag", PARAM_FLOAT, PARAM_FIXED, 0.01, 1, INITIAL(0.07),
        .help = "Seconds that the pointer trails the hand"},
};
// clang-format on

void pointer_init(Pointer *pointer, Registry *registry)
{
    registry_declare_table(registry, "/pointer", PARAMS, POINTER_PARAMS, pointer, pointer->params);
}

static Spring spring_at(const Spring *spring, double time)
{
    double elapsed = time - spring->time;
    double decay = exp(-spring->stiffness * elapsed);
    double push = spring->velocity + spring->stiffness * spring->gap;
    Spring now = *spring;
    now.time = time;
    now.gap = (spring->gap + push * elapsed) * decay;
    now.velocity = (spring->velocity - spring->stiffness * push * elapsed) * decay;
    if (fabs(now.gap) < AT_REST && fabs(now.velocity) < AT_REST * spring->stiffness)
        now.gap = now.velocity = 0;
    return now;
}

static void spring_aim(Spring *spring, double target, double stiffness, Moment at)
{
    if (at.instant) {
        *spring = (Spring){.time = at.now, .target = target, .stiffness = stiffness};
    } else if (target != spring->target) {
        *spring = spring_at(spring, at.now);
        spring->gap += spring->target - target;
        spring->target = target;
        spring->stiffness = stiffness;
    }
}

static double spring_value(const Spring *spring, double time)
{
    return spring->target + spring_at(spring, time).gap;
}

void pointer_settle(Pointer *pointer, const Modulation *modulation, Moment at)
{
    double place[4];
    live_numbers(modulation, pointer->params[POINTER_PLACE], at.now, place);
    // A pointer that was away appears where the hand is, and does not fly in.
    Moment arrival = at;
    arrival.instant |= spring_value(&pointer->presence, at.now) == 0;
    for (int i = 0; i < 2; i++)
        spring_aim(&pointer->place[i], place[i], 2 / param_number(pointer->params[POINTER_LAG]),
                   arrival);
    spring_aim(&pointer->presence, param_number(pointer->params[POINTER_ON]), PRESENCE_STIFFNESS,
               at);
}

void pointer_evaluate(const Pointer *pointer, double time, Inputs *inputs)
{
    inputs->pointer_on = (float)CLAMP(spring_value(&pointer->presence, time), 0, 1);
    for (int i = 0; i < 2; i++) {
        Spring now = spring_at(&pointer->place[i], time);
        inputs->pointer[i] = (float)(now.target + now.gap);
        inputs->pointer_velocity[i] = (float)now.velocity;
    }
}
