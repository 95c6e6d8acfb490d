// A forked copy of this process, which cannot outlive it. The parent must have no other threads.
#pragma once

#include "app/supervisor/handover.h"

#include <sys/types.h>

// A pipe that nothing is written to. The children see it close, however the parent ends.
typedef struct {
    int ends[2];
    Handover *handover;
} Lifeline;

bool lifeline_open(Lifeline *lifeline, Handover *handover, GError **error);
// In each child, the handover's `must_stop` then turns true. One that does not stop is ended.
void lifeline_cut(Lifeline *lifeline);

// As fork(). In the child, Ctrl-C and SIGTERM do what they did when the program started.
pid_t child_fork(Lifeline *lifeline);

// From now on, Ctrl-C and SIGTERM wait to be taken.
void stop_signals_hold(void);
bool stop_signals_take(void);
