// The beat grid, and the ways to set it: by number, by tapping and by MIDI clock.
#pragma once

#include "param/registry.h"
#include "show/midi_clock.h"
#include "show/phase.h"
#include "show/tap.h"

enum {
    TEMPO_BPM,
    TEMPO_QUANTIZE,
    TEMPO_TAP,
    TEMPO_RESYNC,
    TEMPO_NUDGE,
    TEMPO_HALF,
    TEMPO_DOUBLE,
    TEMPO_CLOCK,
    TEMPO_START,
    TEMPO_STOP,
    TEMPO_CONTINUE,
    TEMPO_PARAMS,
};

typedef struct {
    Param *params[TEMPO_PARAMS];
    Phase grid;   // in beats; exact, so it may jump
    Phase smooth; // follows the grid, for what is seen
    bool stopped; // by MIDI
    int epoch;    // goes up when the grid starts again from beat 0
    Tap tap;
    MidiClock clock;
} Tempo;

// A line of the grid.
typedef struct {
    double beat;
    int epoch;
} Mark;

void tempo_init(Tempo *tempo, Registry *registry);
void tempo_settle(Tempo *tempo, double now);

double tempo_seconds(const Tempo *tempo, double beats);
Mark tempo_mark(const Tempo *tempo, double time);
// When the grid reaches the mark: never, if it is stopped; long ago, if it has started again since.
double tempo_time_of(const Tempo *tempo, Mark mark);

// The next multiple of `every` beats that is ahead of `now` and well clear of `last`.
Mark tempo_next_line(const Tempo *tempo, double now, double every, Mark last);
// The line that a press at `now` is for. False if it need not wait.
bool tempo_quantize(const Tempo *tempo, double now, Mark *line);
