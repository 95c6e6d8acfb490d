// A script: JSON Lines of {"at": 1.5, "address": "/word", "args": ["drop"]}. A line may have
// "content", which stands for the file that its command would read.
#pragma once

#include "param/command.h"

typedef struct {
    double at;
    int line;
    Command *command;
} Cue;

// The cues in order of time, or NULL. `path` is for messages.
GArray *script_parse(const char *text, const char *path, GError **error);
// One line, without its end. `content` may be NULL. The caller frees it.
char *script_line(double at, const Command *command, const cJSON *content);
