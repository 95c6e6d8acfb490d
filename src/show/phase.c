#include "show/phase.h"

#include "show/ease.h"

static const double SHORTEST_SLEW = 0.1;

static double line_at(const Phase *phase, double time)
{
    return phase->value + phase->rate * (time - phase->time);
}

double phase_at(const Phase *phase, double time)
{
    return line_at(phase, time) +
           phase->offset * (1 - share_of(time, phase->time, phase->slew_end));
}

void phase_set_rate(Phase *phase, double now, double rate)
{
    if (rate != phase->rate)
        *phase = (Phase){.time = now, .value = phase_at(phase, now), .rate = rate};
}

void phase_steer(Phase *phase, double now, double value, double rate, double period)
{
    if (rate == phase->rate && fabs(remainder(line_at(phase, now) - value, period)) < 1e-6)
        return;
    double current = phase_at(phase, now);
    double offset = remainder(current - value, period);
    // Half speed when ahead, three times when behind; and standing, if there is no speed.
    double slew = rate > 0 ? (offset > 0 ? 2 * offset : -offset / 2) / rate : INFINITY;
    *phase = (Phase){now, current - offset, rate, offset, now + fmax(slew, SHORTEST_SLEW)};
}
