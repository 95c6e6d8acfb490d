// HTTP and WebSocket: OSCQuery and the remote.
#pragma once

#include "control/hub.h"

extern const Surface WEB;
