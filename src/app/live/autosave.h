// Keeps the show's state in the handover for a restart, and on disk for --resume, from threads of
// its own. Each port has its own file.
#pragma once

#include "app/live/gig.h"

typedef struct Autosave Autosave;

// Brings back the state that a restart or --resume calls for, if any; before session_begin. A state
// that cannot be had is reported, and the show starts without.
void autosave_recall(Gig *gig);

// Once the ports are open.
Autosave *autosave_start(Gig *gig);
// Saves once more.
void autosave_stop(Autosave *autosave);
