// GL with nothing on screen: two contexts that share their objects.
#pragma once

#include "base/error.h"

typedef enum { CONTEXT_NONE = -1, CONTEXT_DRAW, CONTEXT_COMPILE, CONTEXT_COUNT } ContextRole;

typedef struct Headless Headless;

// Loads GL, and leaves the drawing context current on this thread.
Headless *headless_open(GError **error);
// No other thread may still have a context current.
void headless_close(Headless *headless);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headless, headless_close)

void headless_use(Headless *headless, ContextRole role);
