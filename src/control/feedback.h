// Keeps each peer's controls in step with the show.
#pragma once

#include "control/hub.h"

extern const Surface FEEDBACK;
