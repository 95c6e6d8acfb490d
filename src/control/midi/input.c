#include "control/midi/input.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface MIDI_INPUT = {.create = create, .destroy = g_free};
