#include "show/schedule.h"

#include <math.h>

// A rate that is modulated or fading is followed on these ticks, whatever the frame rate.
static const double TICKS_PER_SECOND = 120;
// But only over the last so many seconds of a leap, so that starting days in is quick.
static const double LONGEST_TICKING = 600;

typedef enum { DUE_SETTLE, DUE_CHANGES, DUE_BURSTS, DUE_STEP, DUE_REPEAT } DueKind;

typedef struct {
    DueKind kind;
    double time, land;
} Due;

static const Due NOTHING_DUE = {DUE_SETTLE, INFINITY, NAN};

static bool is_quantizing(const Show *show)
{
    return tempo_is_quantizing(&show->tempo) && !show_moment(show).instant;
}

bool schedule_change(Show *show, Param *param, const Event *event, GError **error)
{
    if (!(param->spec.flags & PARAM_ON_BEAT) || !is_quantizing(show)) {
        param_take(param, event);
        return true;
    }
    const void *owner = param->owner;
    Waiting *waiting = owner == &show->disperse ? &show->bursts : &show->changes;
    waiting->may_change_word |= owner != &show->stage;
    waiting->may_change_look |= owner != &show->walk && owner != &show->walk.look->palettes;
    return waiting_add(waiting, param, event, tempo_quantize(&show->tempo, show->now), error);
}

// All are taken together, when the longest of their transitions must start. Each of those then
// bides its own time.
static double changes_start_for(const Show *show, double land)
{
    const Waiting *waiting = &show->changes;
    return fmin(waiting->may_change_word ? stage_word_start_for(&show->stage, land) : land,
                waiting->may_change_look ? stage_look_start_for(&show->stage, land) : land);
}

static Due due_waiting(const Show *show, const Waiting *waiting, DueKind kind)
{
    if (waiting_is_empty(waiting))
        return NOTHING_DUE;
    if (!is_quantizing(show)) // there is no grid to wait for any more
        return (Due){kind, show->now, NAN};
    if (waiting->line.epoch != show->tempo.epoch) // it has started again, so this is a line
        return (Due){kind, show->now, show->now};
    double land = tempo_time_of(&show->tempo, waiting->line);
    return (Due){kind,
                 kind == DUE_BURSTS ? disperse_start_for(&show->disperse, land)
                                    : changes_start_for(show, land),
                 land};
}

static Due due_step(const Show *show)
{
    Moment step = stage_next_step(&show->stage, show->now);
    return (Due){DUE_STEP, step.now, step.land};
}

static Due due_repeat(const Show *show)
{
    double land = disperse_next_peak(&show->disperse, show->now);
    if (isinf(land))
        return NOTHING_DUE;
    return (Due){DUE_REPEAT, disperse_start_for(&show->disperse, land), land};
}

static Due due_tick(const Show *show, double goal)
{
    const Modulation *modulation = &show->modulation;
    if (!modulation_has_moving_rate(modulation, show->settled) &&
        !stage_has_moving_rate(&show->stage, show->settled) &&
        !inserts_have_moving_rate(&show->inserts, show->settled) &&
        !live_is_moving(modulation, show->pointer.params[POINTER_PLACE], show->settled))
        return NOTHING_DUE;
    double after = fmax(show->settled, goal - LONGEST_TICKING);
    return (Due){DUE_SETTLE, floor(after * TICKS_PER_SECOND + 1.001) / TICKS_PER_SECOND, NAN};
}

static Due sooner(Due a, Due b)
{
    return b.time < a.time ? b : a;
}

static Due next_due(const Show *show, double goal)
{
    Due due = sooner(due_waiting(show, &show->changes, DUE_CHANGES),
                     due_waiting(show, &show->bursts, DUE_BURSTS));
    if (show_moment(show).instant)
        return due;
    due = sooner(due, (Due){DUE_SETTLE, stage_next_settle(&show->stage, show->settled), NAN});
    due = sooner(due, due_step(show));
    due = sooner(due, due_repeat(show));
    return sooner(due, due_tick(show, goal));
}

static void take_all(Show *show, Waiting *waiting, Moment at)
{
    while (!waiting_is_empty(waiting)) {
        waiting_take(waiting, show->registry, at);
        show_settle(show, at);
    }
    waiting_clear(waiting);
}

static void run(Show *show, Due due)
{
    show->now = fmax(show->now, due.time);
    Moment at = show_moment(show);
    at.land = due.land;
    if (due.kind == DUE_CHANGES || due.kind == DUE_BURSTS) {
        take_all(show, due.kind == DUE_BURSTS ? &show->bursts : &show->changes, at);
        return;
    }
    if (due.kind == DUE_REPEAT)
        show->disperse.fired = true;
    else if (due.kind == DUE_STEP)
        stage_step(&show->stage, at);
    show_settle(show, at);
}

void schedule_advance(Show *show, double time)
{
    time = fmax(show->now, time);
    for (Due due = next_due(show, time); due.time <= time; due = next_due(show, time))
        run(show, due);
    show->now = time;
}
