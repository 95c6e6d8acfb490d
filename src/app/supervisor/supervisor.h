// The first process of a show. It plays in a child, the renderer, and starts another whenever that
// dies, hangs or loses its GL context. It has one thread, and touches neither GL nor the network.
#pragma once

#include "app/options.h"
#include "app/supervisor/handover.h"

// A renderer's exit statuses, beyond the program's.
enum { EXIT_LOST_CONTEXT = 70, EXIT_NO_SCREEN };

typedef int (*Perform)(const Options *options, Handover *handover);

// Returns the exit status of the last renderer.
int supervise(Perform perform, const Options *options, Handover *handover);
