// One control tied to one address: what its gestures become, and how it is saved.
#pragma once

#include "control/midi/gesture.h"
#include "param/registry.h"

enum { BINDING_ID_LIMIT = 1000000 };

typedef struct {
    int id;
    char *source, *target;
    GPtrArray *arguments; // texts to send at each press; empty to send the control's position
    bool has_range;
    double from, to; // the target's values at the two ends of the control
    bool takeover;   // a fader waits until it meets the value
    bool momentary;  // a switch is on while the control is, and does not toggle
    double top;      // the control's highest position

    // What the control last did.
    double position; // 0 to 1, or NAN
    bool has_released;
    Command *sent; // if the fader is in charge of the value
} Binding;

// `request` is an address, and then any arguments.
Binding *binding_new(const GPtrArray *request);
void binding_free(Binding *binding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binding, binding_free)

// Whether a control could do what is asked.
bool binding_check(const Binding *binding, const Registry *registry, GError **error);

// Ties it to the control that made the gesture. A fader takes charge at once; a pad does not fire.
void binding_attach(Binding *binding, const Gesture *gesture, const Registry *registry,
                    GPtrArray *commands);
// Adds what the gesture means, if anything, to `commands`, which have yet to be applied.
void binding_play(Binding *binding, const Gesture *gesture, const Registry *registry,
                  GPtrArray *commands);

cJSON *binding_to_json(const Binding *binding);
// NULL if it is not one.
Binding *binding_from_json(const cJSON *node);
