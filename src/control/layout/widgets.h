// Controls with their captions, in the layout's colours.
#pragma once

#include "control/layout/node.h"
#include "param/param.h"

enum {
    COLOR_BACKDROP = 0x0a0810,
    COLOR_TEXT = 0xf4f0ff,
    COLOR_DIM = 0x9a93ad,
    COLOR_PLAIN = 0x6b6485,
    COLOR_WORD = 0x7c4dff,
    COLOR_ACTION = 0xe0309f,
    COLOR_GO = 0x12a867,
    COLOR_TEMPO = 0xcc8410,
    COLOR_PATCH = 0x1690b8,
    COLOR_DANGER = 0xf0413c,
};

enum { FINGER = 44 }; // the size of a control that is easy to hit

// What a widget looks like, and where.
typedef struct {
    Rect rect;
    Rgb color;
    const char *caption; // NULL for none
} Face;

// Takes a line for the caption off the top of the face.
void widget_heading(Node *page, Face *face);
// Shows what the program says at `address`, and the caption until it does.
void widget_readout(Node *page, Face face, const Param *param, int text_size);
// Sends `text` to `address` at each press.
void widget_pad(Node *page, Face face, const char *address, const char *text);

// Whether there is a widget for the parameter.
bool widget_suits(const Param *param);
// The button, switch, fader, XY pad or row of pads that suits the parameter.
void widget_for(Node *page, Face face, const Param *param);

// A name from an address, as a caption. The caller frees it.
char *caption_of(const char *name);
