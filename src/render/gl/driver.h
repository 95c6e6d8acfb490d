// What the driver of the current context says of itself.
#pragma once

#include <stdbool.h>

// Whether the processors draw, and not a graphics card.
bool driver_is_software(void);
// Whether it has reset the context, and all its objects are gone.
bool driver_is_lost(void);
