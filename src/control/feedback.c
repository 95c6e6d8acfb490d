#include "control/feedback.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface FEEDBACK = {.create = create, .destroy = g_free};
