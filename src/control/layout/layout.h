// A TouchOSC layout, made from whatever the registry holds.
#pragma once

#include "param/registry.h"

typedef enum { LAYOUT_TABLET, LAYOUT_PHONE } LayoutSize;

// The bytes of a .tosc file. Equal registries give equal layouts.
GBytes *layout_build(const Registry *registry, LayoutSize size);
