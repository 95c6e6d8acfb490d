// Keeps the parameters flagged PARAM_VENUE in the venue. One that the command line has set is
// neither restored nor, until it changes, saved.
#pragma once

#include "control/hub.h"

extern const Surface VENUE_SETTINGS;
