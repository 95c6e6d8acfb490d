// What the threads of a performance share: the session, the clock, and whether to stop.
#pragma once

#include "app/live/preview.h"
#include "app/out/feed.h"
#include "app/session/session.h"
#include "app/supervisor/handover.h"
#include "base/clock.h"

#include <stdatomic.h>

typedef struct {
    Session *session;
    const Options *options;
    int64_t started; // on the monotonic clock
    Preview preview;
    Feed *feed; // or NULL
    Handover *handover;
    Vitals *vitals;  // the handover's
    bool is_restart; // of a renderer that died
    atomic_bool is_over;
} Gig;

static inline double gig_time(const Gig *gig)
{
    return seconds_since(gig->started);
}

// Takes the command.
static inline void gig_send(Gig *gig, Command *command)
{
    g_autoptr(GPtrArray) commands = commands_new();
    g_ptr_array_add(commands, command);
    session_run(gig->session, gig_time(gig), commands, NULL);
}
