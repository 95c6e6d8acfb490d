// The control thread: OSC, the audio input, edits to the loaded patch, and signals.
#pragma once

#include "app/live/gig.h"

typedef struct Control Control;

Control *control_start(Gig *gig, GError **error);
void control_stop(Control *control);
