#include "show/tempo.h"

#include <math.h>

static const double SLOWEST = 20, FASTEST = 300;
static const double LATE_PRESS = 0.08; // seconds after a line that still count for it
static const double NUDGE_STEP = 0.01;
static const double NEAREST_SHIFT = 0.04; // seconds
static const double FINEST_QUANTIZE = 1.0 / 64;
static const double BAR = 4;
static const double HAIR = 1e-6; // of a line, for rounding

static void set_bpm(Tempo *tempo, double bpm)
{
    param_set_number(tempo->params[TEMPO_BPM], CLAMP(bpm, SLOWEST, FASTEST));
}

static double bpm_of(const Tempo *tempo)
{
    return param_number(tempo->params[TEMPO_BPM]);
}

static void place_grid(Tempo *tempo, double time, double beat)
{
    tempo->stopped = false;
    tempo->grid = (Phase){.time = time, .value = beat, .rate = bpm_of(tempo) / 60};
}

static void set_by_hand(void *owner, const Event *event G_GNUC_UNUSED)
{
    ((Tempo *)owner)->stopped = false;
}

static void tap(void *owner, const Event *event)
{
    Tempo *tempo = owner;
    double bpm = 0;
    double beat_time = 0;
    if (tap_add(&tempo->tap, event->at.now, &bpm, &beat_time)) {
        set_bpm(tempo, bpm);
        place_grid(tempo, beat_time, round(phase_at(&tempo->grid, beat_time)));
    }
}

static void resync(void *owner, const Event *event)
{
    Tempo *tempo = owner;
    tempo->epoch++;
    place_grid(tempo, event->at.now, 0);
}

static void nudge(void *owner, const Event *event)
{
    Phase *grid = &((Tempo *)owner)->grid;
    grid->value += event->value->number[0] * NUDGE_STEP * grid->rate;
}

static void halve(void *owner, const Event *event G_GNUC_UNUSED)
{
    set_bpm(owner, bpm_of(owner) / 2);
}

static void redouble(void *owner, const Event *event G_GNUC_UNUSED)
{
    set_bpm(owner, bpm_of(owner) * 2);
}

static void clock_tick(void *owner, const Event *event)
{
    Tempo *tempo = owner;
    double now = event->at.now;
    double beat = 0;
    double bpm = 0;
    if (!midi_clock_tick(&tempo->clock, now, &beat, &bpm))
        return;
    if (bpm > 0)
        set_bpm(tempo, bpm);
    if (fabs(beat - phase_at(&tempo->grid, now)) > 1)
        tempo->epoch++;
    place_grid(tempo, now, beat);
}

static void clock_start(void *owner, const Event *event)
{
    midi_clock_start(&((Tempo *)owner)->clock);
    resync(owner, event);
}

static void clock_stop(void *owner, const Event *event G_GNUC_UNUSED)
{
    Tempo *tempo = owner;
    midi_clock_stop(&tempo->clock);
    tempo->stopped = true;
}

static void clock_continue(void *owner, const Event *event G_GNUC_UNUSED)
{
    midi_clock_continue(&((Tempo *)owner)->clock);
}

static void clock_locate(void *owner, const Event *event)
{
    midi_clock_locate(&((Tempo *)owner)->clock, event->value->number[0]);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [TEMPO_BPM] = {"/bpm", PARAM_FLOAT, PARAM_FIXED, 20, 300, INITIAL(120), .act = set_by_hand,
        .help = "Beats a minute"},
    [TEMPO_QUANTIZE] = {"/quantize", PARAM_FLOAT, PARAM_FIXED, 0, 64,
        .help = "Word, palette, look, patch and disperse commands land on this grid, in beats; "
                "0 is off"},
    [TEMPO_TAP] = {"/tap", PARAM_TRIGGER, .act = tap, .help = "Tap the beat"},
    [TEMPO_RESYNC] = {"/resync", PARAM_TRIGGER, .act = resync, .help = "Now is beat 0"},
    [TEMPO_NUDGE] = {"/nudge", PARAM_FLOAT, PARAM_ACTION, -50, 50, .act = nudge,
        .help = "Bring the beat earlier by this many steps of 10 ms; later if negative"},
    [TEMPO_HALF] = {"/half", PARAM_TRIGGER, .act = halve, .help = "Halve the tempo"},
    [TEMPO_DOUBLE] = {"/double", PARAM_TRIGGER, .act = redouble, .help = "Double the tempo"},
    [TEMPO_CLOCK] = {"/clock", PARAM_TRIGGER, .act = clock_tick,
        .help = "A MIDI clock tick, 24 to the beat"},
    [TEMPO_START] = {"/start", PARAM_TRIGGER, .act = clock_start,
        .help = "MIDI start: the next tick is beat 0"},
    [TEMPO_STOP] = {"/stop", PARAM_TRIGGER, .act = clock_stop,
        .help = "MIDI stop: the beat stands still"},
    [TEMPO_CONTINUE] = {"/continue", PARAM_TRIGGER, .act = clock_continue,
        .help = "MIDI continue: the beat goes on with the next tick"},
    [TEMPO_POSITION] = {"/position", PARAM_FLOAT, PARAM_ACTION, 0, 4096, .act = clock_locate,
        .help = "MIDI song position: the next tick is at this beat"},
};
// clang-format on

void tempo_init(Tempo *tempo, Registry *registry)
{
    registry_declare_table(registry, "/tempo", PARAMS, TEMPO_PARAMS, tempo, tempo->params);
}

void tempo_go_on(Tempo *tempo, double time, double beat, bool stopped)
{
    double rate = stopped ? 0 : bpm_of(tempo) / 60;
    // With a clock that has been put back, the count must still not be negative.
    tempo->grid = (Phase){.time = fmin(time, 0), .value = beat, .rate = rate};
    tempo->smooth = tempo->settled = tempo->grid;
    tempo->stopped = stopped;
    tempo->epoch++;
}

bool tempo_settle(Tempo *tempo, double now, Shift *shift)
{
    Phase *grid = &tempo->grid;
    phase_set_rate(grid, now, tempo->stopped ? 0 : bpm_of(tempo) / 60);
    phase_steer(&tempo->smooth, now, phase_at(grid, now), grid->rate, BAR);

    *shift = (Shift){.from = tempo->settled, .to = *grid, .now = now};
    bool runs_on = tempo->epoch == tempo->settled_epoch && shift->from.rate > 0 && grid->rate > 0;
    tempo->settled = *grid;
    tempo->settled_epoch = tempo->epoch;
    return runs_on && (shift->from.rate != grid->rate || shift->from.value != grid->value);
}

static double time_on(const Phase *grid, double beat)
{
    return grid->time + (beat - grid->value) / grid->rate;
}

double shift_time(const Shift *shift, double time)
{
    if (!(time > shift->now))
        return time;
    double nearest = shift->now + fmin((time - shift->now) / 4, NEAREST_SHIFT);
    return fmax(time_on(&shift->to, phase_at(&shift->from, time)), nearest);
}

double tempo_seconds(const Tempo *tempo, double beats)
{
    return beats * 60 / bpm_of(tempo);
}

Mark tempo_mark(const Tempo *tempo, double time)
{
    return (Mark){phase_at(&tempo->grid, time), tempo->epoch};
}

double tempo_time_of(const Tempo *tempo, Mark mark)
{
    if (mark.epoch != tempo->epoch)
        return -INFINITY;
    if (tempo->stopped)
        return INFINITY;
    return time_on(&tempo->grid, mark.beat);
}

Mark tempo_next_line(const Tempo *tempo, double now, double every, Mark after)
{
    Mark line = tempo_mark(tempo, now);
    // A grid that has started again gave no warning of its beat 0, so that line is let go.
    line.beat = fmax(line.beat, after.epoch == line.epoch ? after.beat : 0);
    line.beat = (floor(line.beat / every + HAIR) + 1) * every;
    return line;
}

bool tempo_is_quantizing(const Tempo *tempo)
{
    return param_number(tempo->params[TEMPO_QUANTIZE]) > 0 && !tempo->stopped;
}

Mark tempo_quantize(const Tempo *tempo, double now)
{
    double every = fmax(param_number(tempo->params[TEMPO_QUANTIZE]), FINEST_QUANTIZE);
    double late = fmin(LATE_PRESS * tempo->grid.rate, every / 2);
    Mark line = tempo_mark(tempo, now);
    line.beat = ceil((line.beat - late) / every - HAIR) * every;
    return line;
}
