// Who may control the show.
#pragma once

#include "control/hub.h"

extern const Surface GATE;

// Whether this address may control the show now. One that may not is shown to the operator, once.
bool gate_admits(Hub *hub, const struct sockaddr *from);
// Whether it is this machine, by any of its addresses.
bool gate_is_own(Hub *hub, const struct sockaddr *from);

// Trades the secret in the --lan link for a device's own token, and admits it. NULL if it is wrong.
char *gate_pair(Hub *hub, const struct sockaddr *from, const char *secret, const char *label);
// Admits a paired device at the address that it has now. False if the token is unknown or revoked.
bool gate_present(Hub *hub, const struct sockaddr *from, const char *token);

// Who is let in just now, with the pairing secret: for a restarted renderer, and never for a file.
cJSON *gate_capture(Hub *hub);
// Call once the hub is open.
void gate_restore(Hub *hub, const cJSON *captured);
