// What a recording adds to a script: lines for what happened to the show that was not a command.
#pragma once

#include "param/command.h"

// Its content is the starting state.
#define RECORDING_BEGIN "/script/begin"
// A look has become ready to draw: its name, and the digest of its files.
#define RECORDING_LOOK "/script/look"
// The loaded patch was edited on disk. Its content has the patch "before" and "after".
#define RECORDING_EDIT "/script/edit"
// Level, low, mid and high together, since they come a hundred times a second.
#define RECORDING_HEARD "/script/heard"
#define RECORDING_END "/script/end"

enum { RECORDING_FEATURES = 4 };

static inline const char *recording_feature(unsigned index)
{
    return (const char *[]){"/audio/level", "/audio/low", "/audio/mid", "/audio/high"}[index];
}

// The waveform and the spectrum would take 500 MB an hour. A replay gets them from --audio.
static inline bool recording_omits(const Command *command)
{
    return g_str_equal(command->address, "/audio/wave") ||
           g_str_equal(command->address, "/audio/spectrum");
}
