// A fresh show for each input, and the promises that no input may break.
#pragma once

#include "target.h"

#include "control/hub.h"
#include "show/patch.h"

typedef struct {
    Show *show;
    Hub *hub; // or NULL
    GMutex lock;
    uv_loop_t loop;
} Rig;

// With the looks blur and chroma, started.
Rig *rig_new(void);
void rig_add_hub(Rig *rig);
// Adds a hub and opens every surface, on free loopback ports and with no MIDI port.
void rig_open(Rig *rig);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

// Applies a command, a moment after the last. One that is refused must say why and change nothing.
bool rig_play(Rig *rig, const Command *command);
// Every value is in its range, frames are finite, and a saved patch reads back the same.
void rig_check(Rig *rig);

// For each address that can be set, a command that it accepts.
GPtrArray *rig_examples(void);
