#include "show/schedule.h"

#include <math.h>

enum { WAITING_LIMIT = 4096 };
// A rate that is modulated or fading is followed on these ticks, whatever the frame rate.
static const double TICKS_PER_SECOND = 120;

typedef struct {
    char *address; // the Param may be gone by then
    Value value;
    Json *file;
    Mark line;
} Waiting;

typedef enum { DUE_SETTLE, DUE_WAITING, DUE_WORD, DUE_BURST } DueKind;

typedef struct {
    DueKind kind;
    double time, land;
} Due;

static void waiting_free(void *data)
{
    Waiting *waiting = data;
    g_free(waiting->address);
    value_clear(&waiting->value);
    g_clear_pointer(&waiting->file, json_unref);
    g_free(waiting);
}

void schedule_clear(Show *show)
{
    g_queue_clear_full(&show->waiting, waiting_free);
}

bool schedule_change(Show *show, Param *param, const Event *event, GError **error)
{
    Mark line;
    if (!(param->spec.flags & PARAM_ON_BEAT) || event->at.instant ||
        !tempo_quantize(&show->tempo, show->now, &line)) {
        param_take(param, event);
        return true;
    }
    if (show->waiting.length >= WAITING_LIMIT)
        return error_set(error, "over %d commands are waiting for the beat", WAITING_LIMIT);
    Waiting waiting = {g_strdup(param->spec.address), value_copy(event->value),
                       event->file ? json_ref(event->file) : NULL, line};
    g_queue_push_tail(&show->waiting, g_memdup2(&waiting, sizeof waiting));
    return true;
}

static Due due_waiting(const Show *show)
{
    const Waiting *waiting = show->waiting.head ? show->waiting.head->data : NULL;
    if (!waiting)
        return (Due){.time = INFINITY};
    double land = tempo_time_of(&show->tempo, waiting->line);
    if (isinf(land)) // the grid that it waited for has stopped, or started again
        return (Due){DUE_WAITING, show->now, show->now};

    const Param *param = registry_find(show->registry, waiting->address);
    double lead = stage_lead(&show->stage, land);
    if (param && param->owner == &show->disperse)
        lead = disperse_lead(&show->disperse, land);
    else if (param && param->owner == &show->stage)
        lead = param_number(show->stage.crossfade_sec) / 2;
    return (Due){DUE_WAITING, land - lead, land};
}

static Due due_word(const Show *show)
{
    const Stage *stage = &show->stage;
    if (!stage->front.look || isfinite(stage->wait_until))
        return (Due){.time = INFINITY};
    double rest = fmax(stage->front.words.end, stage->crossfade.end);
    Moment step = walk_next_step(&show->walk, &show->modulation, show->now, rest, stage->landed);
    return (Due){DUE_WORD, step.now - (isnan(step.land) ? 0 : stage_lead(stage, step.now)),
                 step.land};
}

static Due due_burst(const Show *show)
{
    double land = disperse_next_peak(&show->disperse, show->now);
    return (Due){DUE_BURST, land - disperse_lead(&show->disperse, land), land};
}

static Due due_tick(const Show *show)
{
    const Modulation *modulation = &show->modulation;
    bool is_moving = modulation_has_moving_rate(modulation, show->settled) ||
                     look_state_has_moving_rate(show->walk.look, modulation, show->settled) ||
                     live_is_moving(modulation, show->pointer.params[POINTER_PLACE], show->settled);
    double tick = floor(show->settled * TICKS_PER_SECOND + 1.001) / TICKS_PER_SECOND;
    return (Due){DUE_SETTLE, is_moving ? tick : INFINITY, NAN};
}

static Due next_due(const Show *show)
{
    Due first = due_waiting(show);
    if (show_moment(show).instant)
        return first;
    const Due others[] = {
        {DUE_SETTLE, show->stage.wait_until, NAN}, due_word(show), due_burst(show), due_tick(show)};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (others[i].time < first.time)
            first = others[i];
    }
    return first;
}

static void run_waiting(Show *show, Moment at)
{
    Waiting *waiting = g_queue_pop_head(&show->waiting);
    Param *param = registry_find(show->registry, waiting->address);
    bool is_gone = !param || (param->spec.type == PARAM_CHOICE &&
                              names_find(param->choices, waiting->value.text) < 0);
    if (!is_gone)
        param_take(param, &(Event){.value = &waiting->value, .file = waiting->file, .at = at});
    waiting_free(waiting);
}

void schedule_advance(Show *show, double time)
{
    for (Due due; (due = next_due(show)).time <= time;) {
        show->now = fmax(show->now, due.time);
        Moment at = show_moment(show);
        at.land = due.land;
        if (due.kind == DUE_WAITING)
            run_waiting(show, at);
        else if (due.kind == DUE_BURST)
            show->disperse.fired = true;
        else if (due.kind == DUE_WORD)
            walk_step(&show->walk, 1);
        show_settle(show, at);
        // Also when the step had to wait or joined another, so that each line fires once.
        if (due.kind == DUE_WORD && !isnan(due.land))
            show->stage.landed = tempo_mark(&show->tempo, due.land);
    }
    show->now = fmax(show->now, time);
}
