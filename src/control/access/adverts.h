// Tells the network of the show by mDNS, under --lan.
#pragma once

#include "control/hub.h"

extern const Surface ADVERTS;
