#include "control/web/web.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface WEB = {.create = create, .destroy = g_free};
