// What a control did, whichever way it came: a MIDI port, a bridge, or any other OSC sender.
#pragma once

#include "param/command.h"

// Direct MIDI arrives below this address, followed by the port's name.
#define MIDI_PORT_PREFIX "/midi/in/"

typedef enum {
    GESTURE_NONE,      // nothing that can be bound, such as a touch, a ping or aftertouch
    GESTURE_TRANSPORT, // MIDI clock, start, stop, continue, or a song position in beats
    GESTURE_POSITION,  // of a fader, a knob, an XY pad or a button, which look alike
    GESTURE_NOTE,      // struck with a velocity, or let go with 0
    GESTURE_HIT,       // a press that has no release
} GestureKind;

typedef struct {
    GestureKind kind;
    bool is_midi;
    char *source;          // names the control, such as "nanokontrol2 ch 1 cc 7", or the clock
    const char *transport; // the show's address for it
    int count;
    double numbers[4];
    double top; // what they seem to run up to: 1, 127 or 16383
} Gesture;

// Reads a MIDI message in osmid's form or OSC's own. False for anything else.
bool gesture_read_midi(const Command *command, Gesture *gesture);
// Reads a message to an address that the show does not have.
void gesture_read_foreign(const Command *command, Gesture *gesture);
void gesture_clear(Gesture *gesture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gesture, gesture_clear)

// Whether every number is at rest, as when a button is let go.
bool gesture_is_release(const Gesture *gesture);
