#include "control/access/adverts.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface ADVERTS = {.create = create, .destroy = g_free};
