#include "control/midi/bindings.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface BINDINGS = {.create = create, .destroy = g_free};
