// A late tick may have been held up, may follow a lost one, or may begin a slower tempo, and only
// the ticks after it can tell. So several guesses are kept, each a Kalman filter of tick time and
// period. Every tick branches each guess by what may have happened, and the likeliest survive.
#include "show/midi_clock.h"

#include <glib.h>
#include <math.h>

#define TICKS_PER_BEAT 24
#define PERIOD_AT(bpm) (60.0 / TICKS_PER_BEAT / (bpm))
#define MIN_PERIOD PERIOD_AT(400)
#define MAX_PERIOD PERIOD_AT(15)
#define USUAL_PERIOD PERIOD_AT(120)

#define JITTER_SECONDS 0.003 // a standard deviation, like every spread below
#define SILENCE_SECONDS 0.75 // after this the sender has paused, rather than been held up
#define STALL_CHANCE 0.01
#define STALL_SECONDS 0.1
#define BUNCH_SECONDS 0.001 // between ticks that a stall releases together
#define SETTLED_SPREAD 0.01 // of the period
#define HOPELESS_COST 25.0  // above the likeliest guess
#define CLEAR_WIN_COST 8.0
#define ALIKE 0.5 // of a variance: guesses closer than this are one guess

// What the sender or the cable may have done since the previous tick.
typedef struct {
    double chance;
    int ticks;
    double period_spread, time_spread; // in periods
} Event;

static const Event EVENTS[] = {
    {.chance = 1, .ticks = 1, .period_spread = 2e-4},    // nothing but drift
    {.chance = 2e-3, .ticks = 1, .period_spread = 0.02}, // a ramp or a nudge
    {.chance = 1e-4, .ticks = 1, .period_spread = 0.5},  // a new tempo
    {.chance = 2e-5, .ticks = 1, .period_spread = 4},    // a far slower one
    {.chance = 1e-6, .ticks = 1, .time_spread = 3},      // a jump in phase
    {.chance = 3e-3, .ticks = 2},                        // lost ticks
    {.chance = 1e-4, .ticks = 3},
    {.chance = 2e-5, .ticks = 4},
};

typedef MidiClockGuess Guess;

static double square(double x)
{
    return x * x;
}

static Guess predict(Guess guess, const Event *event)
{
    int n = event->ticks;
    guess.period_variance += square(event->period_spread * guess.period);
    guess.time_variance += 2 * n * guess.covariance + n * n * guess.period_variance +
                           square(event->time_spread * guess.period);
    guess.covariance += n * guess.period_variance;
    guess.time += n * guess.period;
    guess.tick += n;
    guess.cost -= log(event->chance);
    return guess;
}

static Guess assume_on_time(Guess guess, double arrival)
{
    double error = arrival - guess.time;
    double variance = guess.time_variance + square(JITTER_SECONDS);
    double time_gain = guess.time_variance / variance, period_gain = guess.covariance / variance;
    guess.time += time_gain * error;
    guess.period = CLAMP(guess.period + period_gain * error, MIN_PERIOD, MAX_PERIOD);
    guess.period_variance -= period_gain * guess.covariance;
    guess.covariance *= 1 - time_gain;
    guess.time_variance *= 1 - time_gain;
    guess.cost += (square(error) / variance + log(2 * G_PI * variance)) / 2;
    return guess;
}

// A tick that was held up says nothing about when it was due. It either ends a stall, or was
// queued behind the tick that did and comes right after it.
static Guess assume_held_up(Guess guess, double arrival, double gap)
{
    double likelihood = STALL_CHANCE * exp((guess.time - arrival) / STALL_SECONDS) / STALL_SECONDS;
    if (guess.time < arrival - gap)
        likelihood += exp(-gap / BUNCH_SECONDS) / BUNCH_SECONDS;
    guess.cost -= log(likelihood);
    return guess;
}

static bool estimates_alike(double difference, double variance_a, double variance_b)
{
    double variance = fmin(variance_a, variance_b);
    return square(difference) < ALIKE * variance &&
           fabs(variance_a - variance_b) < ALIKE * variance;
}

static bool alike(const Guess *a, const Guess *b)
{
    return a->tick == b->tick &&
           estimates_alike(a->time - b->time, a->time_variance, b->time_variance) &&
           estimates_alike(a->period - b->period, a->period_variance, b->period_variance);
}

// Keeps the list in order, and varied: near copies would crowd out the guess that proves right.
static void offer(MidiClock *clock, Guess guess)
{
    Guess *list = clock->guesses;
    if (clock->guess_count > 0 && guess.cost > list[0].cost + HOPELESS_COST)
        return;
    int slot = 0;
    while (slot < clock->guess_count && !alike(&list[slot], &guess))
        slot++;
    slot = MIN(slot, MIDI_CLOCK_GUESSES - 1);
    if (slot == clock->guess_count)
        clock->guess_count++;
    else if (list[slot].cost <= guess.cost)
        return;
    for (; slot > 0 && list[slot - 1].cost > guess.cost; slot--)
        list[slot] = list[slot - 1];
    list[slot] = guess;
}

static void branch_guesses(MidiClock *clock, double arrival)
{
    const MidiClock before = *clock;
    clock->guess_count = 0;
    for (int i = 0; i < before.guess_count; i++) {
        Guess parent = before.guesses[i];
        parent.cost -= before.guesses[0].cost;
        for (size_t e = 0; e < G_N_ELEMENTS(EVENTS); e++) {
            Guess guess = predict(parent, &EVENTS[e]);
            offer(clock, assume_on_time(guess, arrival));
            if (guess.time < arrival)
                offer(clock, assume_held_up(guess, arrival, arrival - clock->last_arrival));
        }
    }
}

static bool has_settled_tempo(const Guess *guess)
{
    return guess->period_variance < square(SETTLED_SPREAD * guess->period);
}

// Two mishaps in a row can pass for a new tempo, so a new tempo has to win clearly.
static const Guess *trusted_guess(const MidiClock *clock)
{
    const Guess *list = clock->guesses;
    for (int i = 0; i < clock->guess_count && list[i].cost < list[0].cost + CLEAR_WIN_COST; i++)
        if (has_settled_tempo(&list[i]))
            return &list[i];
    return &list[0];
}

// Takes this tick's time on trust, and keeps only the tempo.
static void restart_guesses(MidiClock *clock, double arrival)
{
    const Guess *best = trusted_guess(clock);
    clock->guesses[0] = (Guess){
        .tick = clock->next_tick,
        .time = arrival,
        .time_variance = square(JITTER_SECONDS),
        .period = clock->tempo_known ? best->period : USUAL_PERIOD,
        .period_variance = clock->tempo_known ? best->period_variance : square(MAX_PERIOD),
    };
    clock->guess_count = 1;
}

bool midi_clock_tick(MidiClock *clock, double time, double *beat, double *bpm)
{
    double gap = time - clock->last_arrival;
    if (clock->guess_count == 0 || clock->resuming || fabs(gap) > SILENCE_SECONDS)
        restart_guesses(clock, time);
    else
        branch_guesses(clock, time);
    clock->last_arrival = time;
    clock->resuming = false;

    const Guess *best = trusted_guess(clock);
    clock->tempo_known |= has_settled_tempo(best);
    if (clock->stopped)
        return false;

    double ticks_since = clock->tempo_known ? (time - best->time) / best->period : 0;
    clock->next_tick = best->tick + 1;
    clock->beat = fmax(clock->beat, ((double)best->tick + ticks_since) / TICKS_PER_BEAT);
    *beat = clock->beat;
    *bpm = clock->tempo_known ? 60 / (best->period * TICKS_PER_BEAT) : 0;
    return true;
}

void midi_clock_locate(MidiClock *clock, double beat)
{
    clock->next_tick = llround(beat * TICKS_PER_BEAT);
    clock->beat = (double)clock->next_tick / TICKS_PER_BEAT;
    clock->resuming = true;
}

void midi_clock_start(MidiClock *clock)
{
    midi_clock_locate(clock, 0);
    clock->stopped = false;
}

void midi_clock_stop(MidiClock *clock)
{
    clock->stopped = true;
}

void midi_clock_continue(MidiClock *clock)
{
    clock->resuming |= clock->stopped;
    clock->stopped = false;
}
