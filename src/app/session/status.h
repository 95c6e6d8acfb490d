// The /status values that come from files, read away from the show's lock.
#pragma once

#include "app/session/session.h"

// A zeroed one is ready to use.
typedef struct {
    Watch *patches, *source;
    char *error; // that the source line was read for
} Status;

void status_poll(Status *status, Session *session);
void status_clear(Status *status);
