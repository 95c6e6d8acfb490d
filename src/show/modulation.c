#include "show/modulation.h"

#include "show/ease.h"
#include "show/fade.h"

enum { OFF, SINE, TRIANGLE, RAMP, SAW, SQUARE, STEPS, DRIFT, ENVELOPE, ONSET, LEVEL };
// Those from "level" on are in the order of the audio parameters.
static const char *const SOURCES[] = {"off",    "sine",  "triangle", "ramp",     "saw",
                                      "square", "steps", "drift",    "envelope", "onset",
                                      "level",  "low",   "mid",      "high",     NULL};

static Param *find_target(const Slot *slot, const char *address, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(address, -1);
    Param *param = registry_require(slot->registry, lower, error);
    if (!param || param_is_continuous(param))
        return param;
    error_format(error, "%s cannot be modulated", lower);
    return NULL;
}

static bool vet_target(void *owner, const Event *event, GError **error)
{
    return !*event->value->text || find_target(owner, event->value->text, error);
}

static void fire(void *owner, const Event *event G_GNUC_UNUSED)
{
    ((Slot *)owner)->fired = true;
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [MOD_TARGET] = {"/target", PARAM_TEXT, PARAM_SAVED, .vet = vet_target,
        .help = "The address that this slot moves"},
    [MOD_SOURCE] = {"/source", PARAM_CHOICE, PARAM_SAVED, .choices = SOURCES,
        .initial_text = "sine", .help = "What moves it"},
    [MOD_DEPTH] = {"/depth", PARAM_FLOAT, PARAM_SAVED, -1, 1, INITIAL(0.25),
        .help = "How far, as a share of the target's range"},
    [MOD_BEATS] = {"/beats", PARAM_FLOAT, PARAM_SAVED | PARAM_FIXED, 0.0625, 256, INITIAL(4),
        .help = "An LFO's period, locked to the tempo"},
    [MOD_HZ] = {"/hz", PARAM_FLOAT, PARAM_SAVED, 0, 20,
        .help = "An LFO's rate; above 0 it replaces beats"},
    [MOD_PHASE] = {"/phase", PARAM_FLOAT, PARAM_SAVED, 0, 1,
        .help = "Where in its cycle an LFO starts"},
    [MOD_ATTACK] = {"/attack", PARAM_FLOAT, PARAM_SAVED, 0.001, 10, INITIAL(0.02),
        .help = "Seconds for an envelope to rise"},
    [MOD_RELEASE] = {"/release", PARAM_FLOAT, PARAM_SAVED, 0.01, 20, INITIAL(0.5),
        .help = "Seconds for an envelope to fall"},
    [MOD_TRIGGER] = {"/trigger", PARAM_TRIGGER, .act = fire, .help = "Start the envelope"},
};
// clang-format on

void modulation_init(Modulation *modulation, Registry *registry, const Tempo *tempo,
                     const Audio *audio)
{
    *modulation = (Modulation){.tempo = tempo, .audio = audio};
    for (int i = 0; i < MOD_SLOTS; i++) {
        Slot *slot = &modulation->slots[i];
        slot->registry = registry;
        g_autofree char *prefix = g_strdup_printf("/mod/%d", i + 1);
        registry_declare_table(registry, prefix, PARAMS, MOD_PARAMS, slot, slot->params);
    }
}

void modulation_clear(Modulation *modulation)
{
    for (int i = 0; i < MOD_SLOTS; i++)
        g_clear_pointer(&modulation->slots[i].address, g_ref_string_release);
}

// The same -1..1 for the same cycle of the same slot: SplitMix64's finaliser.
static double noise(double cycle, int slot)
{
    uint64_t x = ((uint64_t)(int64_t)cycle * MOD_SLOTS + slot + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return (double)(int64_t)(x ^ x >> 31) / 0x1p63;
}

// From -1 to 1. Those that have a top are at it on the beat.
static double wave(int source, double cycles, int slot)
{
    double whole = floor(cycles);
    double part = cycles - whole;
    switch (source) {
    case SINE:
        return cos(2 * M_PI * part);
    case TRIANGLE:
        return 4 * fabs(part - 0.5) - 1;
    case RAMP:
        return 2 * part - 1;
    case SAW:
        return 1 - 2 * part;
    case SQUARE:
        return part < 0.5 ? 1 : -1;
    case STEPS:
        return noise(whole, slot);
    default:
        return lerp(noise(whole, slot), noise(whole + 1, slot), ease_smoother(part));
    }
}

// `busy` has a bit for each slot being read, so that slots that move one another end somewhere.
static void read_live(const Modulation *modulation, const Param *param, double time, unsigned busy,
                      double out[4]);

static double slot_offset(const Modulation *modulation, int index, double time, unsigned busy)
{
    const Slot *slot = &modulation->slots[index];
    double depth[4];
    read_live(modulation, slot->params[MOD_DEPTH], time, busy, depth);
    if (slot->source >= LEVEL)
        return depth[0] * param_number(modulation->audio->params[slot->source - LEVEL]);
    if (slot->source >= ENVELOPE)
        return depth[0] * timeline_pulse(&slot->envelope, time);
    double start[4];
    read_live(modulation, slot->params[MOD_PHASE], time, busy, start);
    return depth[0] / 2 * wave(slot->source, phase_at(&slot->cycles, time) + start[0], index);
}

static void add_offset(const ParamSpec *spec, double offset, double numbers[4])
{
    for (int i = 0; i < (spec->type == PARAM_COLOR ? 3 : 4); i++)
        numbers[i] = CLAMP(numbers[i] + offset * (spec->max - spec->min), spec->min, spec->max);
}

static void read_live(const Modulation *modulation, const Param *param, double time, unsigned busy,
                      double out[4])
{
    fade_read(param, time, out);
    double offset = 0;
    for (int i = 0; i < modulation->used; i++) {
        if (modulation->slots[i].target == param && !(busy & 1U << i))
            offset += slot_offset(modulation, i, time, busy | 1U << i);
    }
    add_offset(&param->spec, offset, out);
}

void live_numbers(const Modulation *modulation, const Param *param, double time, double out[4])
{
    read_live(modulation, param, time, 0, out);
}

double live_number(const Modulation *modulation, const Param *param, double time)
{
    double numbers[4];
    live_numbers(modulation, param, time, numbers);
    return numbers[0];
}

bool live_is_moving(const Modulation *modulation, const Param *param, double time)
{
    for (int i = 0; i < modulation->used; i++) {
        if (modulation->slots[i].target == param)
            return true;
    }
    return fade_is_running(param, time);
}

bool modulation_has_moving_rate(const Modulation *modulation, double time)
{
    for (int i = 0; i < modulation->used; i++) {
        const Slot *slot = &modulation->slots[i];
        if (slot->target && live_is_moving(modulation, slot->params[MOD_HZ], time))
            return true;
    }
    return false;
}

static void settle_clock(Modulation *modulation, Slot *slot, Moment at)
{
    const Phase *grid = &modulation->tempo->grid;
    double beats = param_number(slot->params[MOD_BEATS]);
    if (param_number(slot->params[MOD_HZ]) > 0)
        phase_set_rate(&slot->cycles, at.now,
                       live_number(modulation, slot->params[MOD_HZ], at.now));
    else
        phase_steer(&slot->cycles, at.now, phase_at(grid, at.now) / beats, grid->rate / beats, 1);

    if (slot->fired || (slot->source == ONSET && modulation->audio->onset_is_new)) {
        Shape shape = {.rise = live_number(modulation, slot->params[MOD_ATTACK], at.now),
                       .fall = live_number(modulation, slot->params[MOD_RELEASE], at.now)};
        slot->envelope = timeline_retrigger(&slot->envelope, shape, (Moment){at.now, NAN, false});
    }
}

static void find_slot_target(Modulation *modulation, int index)
{
    Slot *slot = &modulation->slots[index];
    slot->target = slot->address ? find_target(slot, slot->address, NULL) : NULL;
    if (slot->target)
        modulation->used = MAX(modulation->used, index + 1);
}

void modulation_find_targets(Modulation *modulation)
{
    for (int i = 0; i < MOD_SLOTS; i++)
        find_slot_target(modulation, i);
}

static bool fade_is_starting(const Param *param, double now)
{
    return fade_is_running(param, now) && param->fade.start >= now && !param->fade.eased;
}

// Under a patch's fade, what the slot was doing fades out, and what it is to do fades in.
static void hand_over(Modulation *modulation, int index, double now)
{
    Slot *slot = &modulation->slots[index];
    if (slot->target && fade_is_starting(slot->target, now))
        add_offset(&slot->target->spec, slot_offset(modulation, index, now, 1U << index),
                   slot->target->fade.from);
    if (fade_is_starting(slot->params[MOD_DEPTH], now))
        slot->params[MOD_DEPTH]->fade.from[0] = 0;
}

// Returns whether the slot has been given something else to do.
static bool settle_route(Modulation *modulation, int index, double now)
{
    Slot *slot = &modulation->slots[index];
    char *address = slot->params[MOD_TARGET]->value.text;
    int source = *address && !modulation->muted ? param_choice(slot->params[MOD_SOURCE]) : OFF;
    if (source == slot->source &&
        (source == OFF || address == slot->address || g_str_equal(address, slot->address)))
        return false;
    hand_over(modulation, index, now);
    slot->source = source;
    g_clear_pointer(&slot->address, g_ref_string_release);
    slot->address = source == OFF ? NULL : g_ref_string_acquire(address);
    find_slot_target(modulation, index);
    return true;
}

void modulation_settle(Modulation *modulation, Moment at)
{
    bool is_new[MOD_SLOTS];
    for (int i = 0; i < MOD_SLOTS; i++)
        is_new[i] = settle_route(modulation, i, at.now);
    for (int i = 0; i < MOD_SLOTS; i++) {
        Slot *slot = &modulation->slots[i];
        if (slot->target)
            settle_clock(modulation, slot, at);
        // Nothing has been seen of it yet, so it can start in step.
        if (is_new[i] || at.instant)
            slot->cycles.offset = 0;
        slot->fired = false;
    }
}
