#include "show/timeline.h"

#include "show/ease.h"

// Even a late press gets two or three frames, so that it is not a cut.
static const double SHORTEST_RISE = 0.04;

Timeline timeline_begin(Shape shape, Moment at)
{
    if (at.instant || shape.rise <= 0)
        return (Timeline){.start = at.now, .swap = at.now, .end = at.now};
    double swap = at.now + shape.rise;
    if (!isnan(at.land))
        swap = at.land > at.now ? at.land : at.now + fmin(shape.rise, SHORTEST_RISE);
    double length = shape.rise + shape.fall;
    return (Timeline){
        .start = fmax(at.now, swap - shape.rise),
        .swap = swap,
        .end = swap + shape.fall,
        .middle = shape.rise / length,
        .blend = fmin(shape.blend / 2, fmin(shape.rise, shape.fall)) / length,
    };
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

void timeline_blend_times(const Timeline *timeline, double *start, double *end)
{
    *start = lerp(timeline->swap, timeline->start, share_of(timeline->blend, 0, timeline->middle));
    *end = lerp(timeline->swap, timeline->end, share_of(timeline->blend, 0, 1 - timeline->middle));
}
