#include "app/offline/span.h"

#include "show/schedule.h"

#include <math.h>

static const double TYPED_PRECISION = 0.001; // seconds: --at 0.333 means frame 20 of 60 a second
static const double HAIR = 1e-6;             // of a frame, so that both sides of a cut round alike
static const double LOOP_OVERLAP = 1, SHORTEST_OVERLAP = 0.3;
enum { LAPS_TRIED = 64 };

Span span_of_range(double at, double seconds, double fps)
{
    int64_t first = llround(at * fps + HAIR);
    // At a rate such as 29.97 no round time is that of a frame, and a cut means the nearest.
    bool is_on_frame =
        seconds > 0 && (fps != round(fps) || fabs(at - (double)first / fps) < TYPED_PRECISION);
    if (!is_on_frame)
        return (Span){first, MAX(llround(seconds * fps), 1), at - (double)first / fps, fps, 0};
    return (Span){first, MAX(llround((at + seconds) * fps + HAIR) - first, 1), 0, fps, 0};
}

// The length is rounded to whole frames, and time is stretched by that much to fit.
static Span overlapped(double start, double overlap, double length, double fps)
{
    int64_t count = MAX(llround(length * fps), 2);
    double rate = (double)count / length;
    int64_t frames = CLAMP(llround(overlap * rate), 1, count);
    return (Span){0, count, start + (double)frames / rate, rate, frames};
}

Span span_of_loop(double at, double seconds, double fps)
{
    return overlapped(at, fmin(LOOP_OVERLAP, seconds / 2), seconds, fps);
}

static bool is_in_palette(const Show *show, const char *palette)
{
    return g_strcmp0(param_text(show->walk.params[CYCLE_PALETTE]), palette) == 0;
}

// Runs the show to the start of the transition that ends a lap of the words; or, if there is only
// one word, a lap of the palettes. False if the cycle is not running.
static bool run_lap(Show *show, const char *first_palette)
{
    unsigned words = show->walk.list->len;
    unsigned end = show->walk.serial + (words > 1 ? words : LAPS_TRIED);
    do {
        double next = fmin(stage_next_step(&show->stage, show->now).now, show->stage.wait_until);
        if (isinf(next))
            return false;
        schedule_advance(show, next);
    } while (show->walk.serial < end && (words > 1 || !is_in_palette(show, first_palette)));
    return true;
}

// The drift of a look does not repeat with its words. So a loop's last transition fades into the
// same transition of the lap before, which led to its first frame: the words are in register, and
// the seam is two frames that were drawn one after the other. That needs a lap before the loop, and
// the one chosen is the first to start in the palette that the show does.
bool span_of_cycle(Span *span, Show *show, double fps, GError **error)
{
    g_autofree char *palette = g_strdup(param_text(show->walk.params[CYCLE_PALETTE]));
    double before = 0;
    for (int lap = 0; lap < 2 || (lap < LAPS_TRIED && !is_in_palette(show, palette)); lap++) {
        before = show->now;
        if (!run_lap(show, palette))
            return error_set(error, "the words are not cycling, so give the loop's length with "
                                    "--seconds");
    }
    double transition = fmax(show->stage.front.words.end - show->now, SHORTEST_OVERLAP);
    *span = overlapped(show->now, transition, show->now - before, fps);
    return true;
}
