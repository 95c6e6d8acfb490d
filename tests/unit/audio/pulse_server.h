// A real PulseAudio server of the test's own, in a temporary folder.
#pragma once

#include <glib.h>

enum { PULSE_RATE = 48000 };

#define DEADLINE (60 * G_TIME_SPAN_SECOND)

typedef struct {
    char *folder;
    GPid pid;
} PulseServer;

// Points this process's audio libraries at the folder, and away from the user's own servers.
// Call it before any thread starts.
void pulse_server_init(PulseServer *server);
void pulse_server_clear(PulseServer *server);

// It begins with one input, "Monitor of Speakers", which is the default and is silent.
void pulse_server_start(PulseServer *server);
void pulse_server_stop(PulseServer *server, int signal);

// Adds an input named "Desk Feed", and returns a descriptor that takes its mono float samples.
// Being a pipe, it loses none however busy the machine is, and runs as fast as it is written.
int pulse_server_plug_in(const PulseServer *server);
void pulse_server_unplug(int feed);

// Runs pactl with these arguments.
void pulse_server_command(const char *arguments);
