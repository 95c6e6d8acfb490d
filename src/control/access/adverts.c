#include "control/access/adverts.h"

#include "control/access/mdns.h"

typedef struct {
    Hub *hub;
    Mdns *mdns;
} Adverts;

static void *create(Hub *hub)
{
    Adverts *adverts = g_new0(Adverts, 1);
    adverts->hub = hub;
    return adverts;
}

static bool start(void *self, GError **error G_GNUC_UNUSED)
{
    Adverts *adverts = self;
    if (adverts->hub->options.lan)
        adverts->mdns = mdns_start(adverts->hub->options.port);
    return true;
}

static void stop(void *self)
{
    g_clear_pointer(&((Adverts *)self)->mdns, mdns_stop);
}

const Surface ADVERTS = {.create = create, .open = start, .close = stop, .destroy = g_free};
