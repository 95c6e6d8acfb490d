// What one peer's controls are showing, and so what it has to be told. Times are in milliseconds.
#pragma once

#include "control/hub.h"

enum {
    FOLLOWER_BUDGET = 64,     // messages in one update
    FOLLOWER_REST = 300,      // a control that has not moved for this long has been let go
    FOLLOWER_SILENCE = 10000, // a UDP peer that is silent for longer may have been away
};

typedef struct Follower Follower;

Follower *follower_new(Peer *peer);
void follower_free(Follower *follower);

// Takes note of a message from the peer. Returns true if it is only an echo of our feedback.
bool follower_hear(Follower *follower, const Registry *registry, Command *command, uint64_t now);
// Sends the values that the peer lacks, as far as the budget goes.
void follower_update(Follower *follower, const Mirror *mirror, uint64_t now);
// Has the whole state sent again.
void follower_restart(Follower *follower);
