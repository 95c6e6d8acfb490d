#include "show/disperse.h"

#include <math.h>

static const double FINEST_EVERY = 0.125; // beats

static void fire(void *owner, const Event *event G_GNUC_UNUSED)
{
    ((Disperse *)owner)->fired = true;
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [DISPERSE_FIRE] = {"", PARAM_TRIGGER, PARAM_ON_BEAT, .act = fire,
        .help = "One burst, with no change of word"},
    [DISPERSE_AMOUNT] = {"/amount", PARAM_FLOAT, PARAM_SAVED, 0, 1,
        .help = "Hold the word this far dispersed"},
    [DISPERSE_EVERY] = {"/every", PARAM_FLOAT, PARAM_SAVED | PARAM_FIXED, 0, 64,
        .help = "A burst every so many beats; 0 is off"},
};
// clang-format on

void disperse_init(Disperse *disperse, Registry *registry, const Modulation *modulation)
{
    disperse->modulation = modulation;
    registry_declare_table(registry, "/disperse", PARAMS, DISPERSE_PARAMS, disperse,
                           disperse->params);
}

static double every_beats(const Disperse *disperse)
{
    double every = param_number(disperse->params[DISPERSE_EVERY]);
    return every > 0 ? fmax(every, FINEST_EVERY) : INFINITY;
}

// The look's burst, shortened to fit between the beats that it fires on.
static Shape fitted_shape(const Disperse *disperse, double time)
{
    Shape shape = look_state_burst_shape(disperse->look, disperse->modulation, time);
    return shape_fitted(shape, tempo_seconds(disperse->modulation->tempo, every_beats(disperse)));
}

void disperse_settle(Disperse *disperse, const LookState *look, Moment at)
{
    disperse->look = look;
    if (disperse->fired || at.instant) {
        disperse->burst = timeline_retrigger(&disperse->burst, fitted_shape(disperse, at.now), at);
        disperse->peaked = tempo_mark(disperse->modulation->tempo, fmax(at.now, at.land));
    }
    disperse->fired = false;
}

double disperse_start_for(const Disperse *disperse, double land)
{
    const Timeline *burst = &disperse->burst;
    Shape shape = fitted_shape(disperse, land);
    // One that is for an earlier beat gets there first, and has its share of the time between.
    if (burst->is_on_beat && burst->swap < land)
        shape = shape_fitted(shape, land - burst->swap);
    return land - shape.rise;
}

double disperse_next_peak(const Disperse *disperse, double now)
{
    const Tempo *tempo = disperse->modulation->tempo;
    double every = every_beats(disperse);
    if (isinf(every))
        return INFINITY;
    return tempo_time_of(tempo, tempo_next_line(tempo, now, every, disperse->peaked));
}

double disperse_value(const Disperse *disperse, double time)
{
    double floor = live_number(disperse->modulation, disperse->params[DISPERSE_AMOUNT], time);
    return floor + (1 - floor) * timeline_pulse(&disperse->burst, time);
}
