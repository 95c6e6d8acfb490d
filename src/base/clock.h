// Elapsed time, on the monotonic clock.
#pragma once

#include <glib.h>

// `start` is from g_get_monotonic_time.
static inline double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}
