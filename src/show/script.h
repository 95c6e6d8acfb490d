// A script: JSON Lines of {"at": 1.5, "address": "/word", "args": ["drop"]}.
#pragma once

#include "param/command.h"

typedef struct {
    double at;
    int line;
    Command *command;
} Cue;

// The cues in order of time, or NULL. `path` is for messages.
GArray *script_parse(const char *text, const char *path, GError **error);
