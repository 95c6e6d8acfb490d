// A black window behind the renderer's, while that is fullscreen, so that the crowd sees no desktop
// during a restart. It has a process of its own: a driver that fails cannot take the supervisor.
#pragma once

#include "app/supervisor/handover.h"

// Returns when the handover says to stop, or if it can have no window.
void curtain_run(Handover *handover);
