// Spreads each letter's place in reading order over the part of the picture nearest to its ink.
#pragma once

#include "text/canvas.h"

// Fills in `canvas->order` wherever there is no coverage. `pixel_aspect` is a pixel's height over
// its width. A canvas without ink is left alone.
void order_map_spread(const Canvas *canvas, float pixel_aspect);
