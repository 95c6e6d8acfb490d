// A message to an address: what OSC, keys, scripts and the command line all become.
#pragma once

#include "base/json.h"

typedef struct {
    char *text; // NULL for a number
    double number;
    bool is_whole; // it came, or is to be sent, as an integer
} Arg;

// Reference counted. Build it, then leave it unchanged.
typedef struct {
    char *address;  // in lower case
    GArray *args;   // of Arg
    Json *file;     // what a file action has read for it, or NULL
    bool is_remote; // from the network, which may not name paths
    bool is_midi;   // its arguments end with a MIDI message: port, status and two data bytes
} Command;

Command *command_new(const char *address);
Command *command_new_number(const char *address, double number);
Command *command_new_text(const char *address, const char *text);
Command *command_ref(Command *command);
void command_unref(Command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_unref)

void command_add_number(Command *command, double number);
void command_add_text(Command *command, const char *text);
// Adds a number, a boolean, a string, or an array of those.
bool command_add_json(Command *command, const cJSON *node, GError **error);

// An empty GPtrArray that owns the commands put in it.
GPtrArray *commands_new(void);

static inline const Arg *command_arg(const Command *command, unsigned index)
{
    return &g_array_index(command->args, Arg, index);
}
