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
    TEMPO_POSITION,
    TEMPO_PARAMS,
};

typedef struct {
    Param *params[TEMPO_PARAMS];
    Phase grid;    // in beats; exact, so it may jump
    Phase smooth;  // follows the grid, for what is seen
    bool stopped;  // by MIDI
    int epoch;     // goes up when the grid starts again from beat 0
    Phase settled; // the grid and its epoch at the last settle
    int settled_epoch;
    Tap tap;
    MidiClock clock;
} Tempo;

// A line of the grid.
typedef struct {
    double beat;
    int epoch;
} Mark;

// A change of the grid, by which what was to happen on a beat is still to happen on that beat.
typedef struct {
    Phase from, to;
    double now;
} Shift;

void tempo_init(Tempo *tempo, Registry *registry);
// Before the show starts: the grid was at `beat` at `time`, which may be long past.
void tempo_go_on(Tempo *tempo, double time, double beat, bool stopped);
// Returns true, with the shift, if the grid has moved while running on.
bool tempo_settle(Tempo *tempo, double now, Shift *shift);
// Where a time has gone. The past stays, and the future never comes so near as to be a cut.
double shift_time(const Shift *shift, double time);

double tempo_seconds(const Tempo *tempo, double beats);
Mark tempo_mark(const Tempo *tempo, double time);
// When the grid reaches the mark: never, if it is stopped; long ago, if it has started again since.
double tempo_time_of(const Tempo *tempo, Mark mark);

// The first multiple of `every` beats that is later than both `now` and `after`.
Mark tempo_next_line(const Tempo *tempo, double now, double every, Mark after);
// Whether presses are to wait for the grid.
bool tempo_is_quantizing(const Tempo *tempo);
// The line that a press at `now` is for, while they are.
Mark tempo_quantize(const Tempo *tempo, double now);
