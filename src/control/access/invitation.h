// The link that admits a device, for the terminal.
#pragma once

#include <glib.h>

// Prints it, with its QR code, for each of the machine's own addresses.
void invitation_print(const GArray *own, int port, const char *secret);
