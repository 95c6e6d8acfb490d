#include "control/midi/conductor.h"

static const double SILENCE = 0.5; // seconds: four ticks at the slowest tempo

bool conductor_obeys(Conductor *conductor, const char *device, bool is_tick, double now)
{
    bool leads = g_strcmp0(conductor->device, device) == 0;
    if (!leads && conductor->device && now - conductor->last_tick < SILENCE)
        return false;
    if (is_tick && !leads) {
        g_free(conductor->device);
        conductor->device = g_strdup(device);
    }
    if (is_tick)
        conductor->last_tick = now;
    return true;
}

void conductor_clear(Conductor *conductor)
{
    g_clear_pointer(&conductor->device, g_free);
}
