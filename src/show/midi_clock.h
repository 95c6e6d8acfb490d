// Follows MIDI clock, 24 ticks a beat, through jitter, stalls, lost ticks and tempo changes.
// A zeroed MidiClock is ready to use, by one thread at a time. Times are in seconds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MIDI_CLOCK_GUESSES = 32 };

// Private: one account of what the sender has been doing.
typedef struct {
    int64_t tick;  // the position of the latest tick
    double time;   // when that tick was due
    double period; // between ticks
    double time_variance, period_variance, covariance;
    double cost; // minus the logarithm of this account's likelihood
} MidiClockGuess;

typedef struct {
    MidiClockGuess guesses[MIDI_CLOCK_GUESSES]; // likeliest first
    int guess_count;
    double last_arrival;
    double beat;       // as last reported
    int64_t next_tick; // the position to go on from
    bool stopped;
    bool resuming; // no tick has come since start, locate or continue
    bool tempo_known;
} MidiClock;

// Takes a tick that arrived at `time`. While the transport runs, returns true with the smoothed
// position at `time`, which only start and locate move backwards, and the tempo, which is 0 until
// known. The transport runs until told to stop. After a silence it goes on from the next tick.
bool midi_clock_tick(MidiClock *clock, double time, double *beat, double *bpm);

// The next tick that the transport runs on is at this beat.
void midi_clock_locate(MidiClock *clock, double beat);

// The next tick is beat 0.
void midi_clock_start(MidiClock *clock);

// Ticks still give the tempo, but no longer move the position.
void midi_clock_stop(MidiClock *clock);

// The next tick follows the last one before the stop.
void midi_clock_continue(MidiClock *clock);
