#include "show/timeline.h"

#include "show/ease.h"

// Even a late press gets two or three frames, so that it is not a cut.
static const double SHORTEST_RISE = 0.04;

static double swap_time(double rise, Moment at)
{
    if (isnan(at.land))
        return at.now + rise;
    return at.land > at.now ? at.land : at.now + fmin(rise, SHORTEST_RISE);
}

Timeline timeline_begin(Shape shape, Moment at)
{
    if (at.instant)
        return (Timeline){.start = at.now, .swap = at.now, .end = at.now};
    double swap = swap_time(shape.rise, at);
    double length = shape.rise + shape.fall;
    double blend = fmin(shape.blend / 2, fmin(shape.rise, shape.fall));
    return (Timeline){
        .start = fmax(at.now, swap - shape.rise),
        .swap = swap,
        .end = swap + shape.fall,
        .middle = length > 0 ? shape.rise / length : 0.5,
        .blend = length > 0 ? blend / length : 0.5,
        .is_on_beat = at.land > at.now,
    };
}

void timeline_aim(Timeline *timeline, Moment at)
{
    if (isnan(at.land) || at.now >= timeline->swap)
        return;
    double rise = timeline->swap - fmax(timeline->start, at.now);
    double swap = swap_time(rise, at);
    timeline->first = timeline_progress(timeline, at.now);
    timeline->start = timeline->start > at.now ? fmax(at.now, swap - rise) : at.now;
    timeline->end = swap + (timeline->end - timeline->swap);
    timeline->swap = swap;
    timeline->is_on_beat = at.land > at.now;
}

void timeline_shift(Timeline *timeline, const Shift *shift)
{
    if (timeline->is_on_beat)
        timeline_aim(timeline, (Moment){shift->now, shift_time(shift, timeline->swap), false});
}

static double linear_pulse(const Timeline *timeline, double time)
{
    double progress = timeline_progress(timeline, time);
    return share_of(progress, 0, timeline->middle) - share_of(progress, timeline->middle, 1);
}

Timeline timeline_retrigger(const Timeline *before, Shape shape, Moment at)
{
    Timeline timeline = timeline_begin(shape, at);
    timeline.first = timeline.middle * linear_pulse(before, at.now);
    return timeline;
}

void timeline_hurry(Timeline *timeline, double now, double deadline)
{
    if (timeline->end <= deadline)
        return;
    timeline->first = timeline_progress(timeline, now);
    timeline->swap = lerp(now, deadline, share_of(timeline->swap, now, timeline->end));
    timeline->start = now;
    timeline->end = deadline;
    timeline->is_on_beat = false;
}

double timeline_progress(const Timeline *timeline, double time)
{
    if (time >= timeline->end)
        return 1;
    if (time < timeline->swap)
        return lerp(timeline->first, timeline->middle,
                    share_of(time, timeline->start, timeline->swap));
    return lerp(fmax(timeline->first, timeline->middle), 1,
                share_of(time, timeline->swap, timeline->end));
}

double timeline_blend(const Timeline *timeline, double time)
{
    return ease_smoother(share_of(timeline_progress(timeline, time),
                                  timeline->middle - timeline->blend,
                                  timeline->middle + timeline->blend));
}

double timeline_pulse(const Timeline *timeline, double time)
{
    return ease_quadratic(linear_pulse(timeline, time));
}

void timeline_blend_times(const Timeline *timeline, double now, double *start, double *end)
{
    bool is_rising = now < timeline->swap;
    double seconds = is_rising ? timeline->swap - timeline->start : timeline->end - timeline->swap;
    double progress = is_rising ? timeline->middle - timeline->first : 1 - timeline->middle;
    double half = progress > 0 ? timeline->blend * seconds / progress : 0;
    *start = timeline->swap - half;
    *end = timeline->swap + half;
}
