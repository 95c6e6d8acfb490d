#include "text/canvas.h"

#include <glib.h>

void canvas_paint_row(const Canvas *canvas, int x, int y, int length, const uint8_t *coverage,
                      uint8_t order)
{
    size_t start = (size_t)y * canvas->size.width + x;
    uint8_t *pixels = canvas->coverage + start;
    if (canvas->order) {
        uint8_t *orders = canvas->order + start;
        for (int i = 0; i < length; i++)
            orders[i] = coverage[i] > pixels[i] ? order : orders[i];
    }

    // Coverage adds up, so that no seam shows where joined letters meet inside a pixel.
    for (int i = 0; i < length; i++)
        pixels[i] = MIN(pixels[i] + coverage[i], UINT8_MAX);
}
