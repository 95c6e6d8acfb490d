// The drawing thread: asks the show for a frame, draws it, swaps, and waits for the next.
#pragma once

#include "app/window/screen.h"

typedef struct Projector Projector;

Projector *projector_start(Gig *gig, Screen *screen);
void projector_stop(Projector *projector);

// True once the driver has reset the GL context. Nothing more is drawn.
bool projector_is_lost(Projector *projector);
