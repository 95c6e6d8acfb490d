#include "control/osc_tcp.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface OSC_TCP = {.create = create, .destroy = g_free};
