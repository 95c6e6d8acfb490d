// The addresses that belong to the session and not to its show: /get, /snapshot and /status.
#pragma once

#include "app/session/session.h"

void session_declare_params(Session *session);

// Brings the /status values up to date. Call it with the lock.
void session_refresh_status(Session *session);
