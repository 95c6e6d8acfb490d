#include "control/access/mdns.h"

#include "base/report.h"

Mdns *mdns_start(int port G_GNUC_UNUSED)
{
    report_say("This build has no discovery; type the address into your controller.");
    return NULL;
}

void mdns_stop(Mdns *mdns G_GNUC_UNUSED)
{
}
