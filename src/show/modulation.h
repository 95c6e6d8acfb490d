// Slots that move a parameter round its stored value: by an LFO, an envelope or the audio.
#pragma once

#include "show/audio.h"
#include "show/tempo.h"
#include "show/timeline.h"

enum { MOD_SLOTS = 16 };
enum {
    MOD_TARGET,
    MOD_SOURCE,
    MOD_DEPTH,
    MOD_BEATS,
    MOD_HZ,
    MOD_PHASE,
    MOD_ATTACK,
    MOD_RELEASE,
    MOD_TRIGGER,
    MOD_PARAMS,
};

typedef struct {
    Param *params[MOD_PARAMS];
    const Registry *registry;
    char *address; // the text that `target` was found by, a GRefString; NULL while it is off
    Param *target; // NULL while the slot is idle
    int source;
    Phase cycles;
    Timeline envelope;
    bool fired; // until the envelope has started
} Slot;

typedef struct {
    Slot slots[MOD_SLOTS];
    int used; // the slots from here on are idle
    const Tempo *tempo;
    const Audio *audio;
    bool muted;
} Modulation;

void modulation_init(Modulation *modulation, Registry *registry, const Tempo *tempo,
                     const Audio *audio);
void modulation_clear(Modulation *modulation);
// Needed after parameters have come or gone, since slots point at their targets.
void modulation_find_targets(Modulation *modulation);
void modulation_settle(Modulation *modulation, Moment at);

// A parameter as it is to be used at `time`: faded, modulated and within its range.
void live_numbers(const Modulation *modulation, const Param *param, double time, double out[4]);
double live_number(const Modulation *modulation, const Param *param, double time);
// Whether it changes with no command.
bool live_is_moving(const Modulation *modulation, const Param *param, double time);
// Whether the rate of an LFO does.
bool modulation_has_moving_rate(const Modulation *modulation, double time);
