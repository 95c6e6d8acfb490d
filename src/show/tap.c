// Every pair of taps proposes a grid of beats. The grid that explains the taps best wins, and is
// then fitted to the taps that agree with it.
#include "show/tap.h"

#include <glib.h>
#include <math.h>

#define MIN_BPM 20.0
#define MAX_BPM 300.0
#define BOUNCE_SECONDS 0.12       // sooner than this, it is the same press again
#define LONGEST_BEAT_SECONDS 3.3  // the slowest tempo, tapped a little late
#define PAUSE_BEATS 2.6           // one missed tap is not yet a pause
#define TOLERANCE_BEATS 0.15      // further from the grid, a tap is a mistake
#define NEW_TEMPO_DIFFERENCE 0.05 // smaller changes are followed as old taps are forgotten
#define NEW_TEMPO_TAPS 4          // one bad tap can spoil two intervals, but not three
#define MISTAKE_COST 1.0
#define TEMPO_CHANGE_COST 0.5 // per octave: settles ties in favour of the tempo so far

typedef struct {
    double origin; // the time of beat 0
    double period;
} Grid;

static double nearest_beat(Grid grid, double time)
{
    return round((time - grid.origin) / grid.period);
}

// 0 on a beat, and 1 at the edge of the tolerance.
static double miss(Grid grid, double time)
{
    return fabs(remainder(time - grid.origin, grid.period)) / (TOLERANCE_BEATS * grid.period);
}

static double grid_cost(Grid grid, const Tap *tap)
{
    double cost = tap->period > 0 ? TEMPO_CHANGE_COST * fabs(log2(grid.period / tap->period)) : 0;
    for (int i = 0; i < tap->count; i++)
        cost += fmin(pow(miss(grid, tap->times[i]), 2), MISTAKE_COST);
    for (int i = 1; i < tap->count; i++) {
        double beats = nearest_beat(grid, tap->times[i]) - nearest_beat(grid, tap->times[i - 1]);
        cost += MISTAKE_COST * fmax(beats - 1, 0);
    }
    return cost;
}

static Grid best_grid(const Tap *tap)
{
    Grid best = {tap->times[0], tap->times[1] - tap->times[0]};
    for (int last = 1; last < tap->count; last++) {
        for (int first = 0; first < last; first++) {
            // A tap between the two may have been doubled or missed.
            for (int beats = MAX(last - first - 1, 1); beats <= last - first + 1; beats++) {
                Grid grid = {tap->times[first], (tap->times[last] - tap->times[first]) / beats};
                if (grid_cost(grid, tap) < grid_cost(best, tap))
                    best = grid;
            }
        }
    }
    return best;
}

// Least squares. The two taps that proposed the grid lie on it, so there is always a solution.
static Grid fit_to_good_taps(Grid grid, const Tap *tap)
{
    double n = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (int i = 0; i < tap->count; i++) {
        if (miss(grid, tap->times[i]) > 1)
            continue;
        double x = nearest_beat(grid, tap->times[i]), y = tap->times[i] - grid.origin;
        n += 1;
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    double period = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x * sum_x);
    return (Grid){grid.origin + (sum_y - period * sum_x) / n, period};
}

static void keep_latest(Tap *tap, int count)
{
    if (tap->count <= count)
        return;
    for (int i = 0; i < count; i++)
        tap->times[i] = tap->times[tap->count - count + i];
    tap->count = count;
}

// Whether the latest intervals agree with each other, and all disagree with the taps before them.
static bool is_new_tempo(const Tap *tap)
{
    if (tap->count <= NEW_TEMPO_TAPS)
        return false;
    Tap earlier = *tap;
    earlier.count -= NEW_TEMPO_TAPS - 1;
    double old_period = fit_to_good_taps(best_grid(&earlier), &earlier).period;
    const double *latest = tap->times + tap->count - NEW_TEMPO_TAPS;
    double mean = (latest[NEW_TEMPO_TAPS - 1] - latest[0]) / (NEW_TEMPO_TAPS - 1);
    for (int i = 1; i < NEW_TEMPO_TAPS; i++) {
        double interval = latest[i] - latest[i - 1];
        if (fabs(interval / mean - 1) > TOLERANCE_BEATS ||
            fabs(interval / old_period - 1) < NEW_TEMPO_DIFFERENCE)
            return false;
    }
    return true;
}

static void remember(Tap *tap, double time)
{
    if (tap->count > 0) {
        double gap = time - tap->times[tap->count - 1];
        double pause = tap->period > 0 ? PAUSE_BEATS * tap->period : LONGEST_BEAT_SECONDS;
        if (fabs(gap) < BOUNCE_SECONDS)
            return;
        if (gap < 0 || gap > pause)
            *tap = (Tap){0};
    }
    keep_latest(tap, TAP_MEMORY - 1);
    tap->times[tap->count++] = time;
    if (is_new_tempo(tap)) {
        keep_latest(tap, NEW_TEMPO_TAPS);
        tap->period = 0;
    }
}

bool tap_add(Tap *tap, double time, double *bpm, double *beat_time)
{
    remember(tap, time);
    if (tap->count < 2)
        return false;
    Grid grid = fit_to_good_taps(best_grid(tap), tap);
    tap->period = grid.period;
    *bpm = CLAMP(60 / grid.period, MIN_BPM, MAX_BPM);
    *beat_time = grid.origin + nearest_beat(grid, time) * grid.period;
    return true;
}
