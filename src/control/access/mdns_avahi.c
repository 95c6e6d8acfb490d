// On a thread of its own, since each call to Avahi waits for the daemon's answer.
#include "control/access/mdns.h"

#include "base/errand.h"
#include "base/report.h"

#include <avahi-client/publish.h>
#include <avahi-common/simple-watch.h>
#include <stdatomic.h>

enum { POLL_MILLISECONDS = 100, RETRY_SECONDS = 3, HOST_NAME_LIMIT = 32 };
static const char *const TYPES[] = {"_oscjson._tcp", "_osc._udp"};

struct Mdns {
    int port;
    atomic_bool is_over;
    Errand *errand; // owns this
};

typedef struct {
    int port;
    int rivals; // services that had our name
    AvahiEntryGroup *group;
} Offer;

static void publish(Offer *offer)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "Halation on %.*s:%d", HOST_NAME_LIMIT, g_get_host_name(), offer->port);
    if (offer->rivals > 0)
        g_string_append_printf(name, " #%d", offer->rivals + 1);
    avahi_entry_group_reset(offer->group);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        avahi_entry_group_add_service(offer->group, AVAHI_IF_UNSPEC, AVAHI_PROTO_INET, 0, name->str,
                                      TYPES[i], NULL, NULL, offer->port, NULL);
    avahi_entry_group_commit(offer->group);
}

static void on_group(AvahiEntryGroup *group G_GNUC_UNUSED, AvahiEntryGroupState state, void *user)
{
    Offer *offer = user;
    if (state == AVAHI_ENTRY_GROUP_COLLISION) {
        offer->rivals++;
        publish(offer);
    }
}

static void on_client(AvahiClient *client, AvahiClientState state, void *user)
{
    Offer *offer = user;
    if (state != AVAHI_CLIENT_S_RUNNING)
        return;
    if (!offer->group)
        offer->group = avahi_entry_group_new(client, on_group, offer);
    if (offer->group)
        publish(offer);
}

// Until the show or the daemon ends. False if there is no daemon.
static bool advertise(Mdns *mdns)
{
    Offer offer = {.port = mdns->port};
    AvahiSimplePoll *poll = avahi_simple_poll_new();
    AvahiClient *client = avahi_client_new(avahi_simple_poll_get(poll), 0, on_client, &offer, NULL);
    bool has_daemon = client != NULL;
    while (has_daemon && !mdns->is_over && avahi_client_get_state(client) != AVAHI_CLIENT_FAILURE)
        avahi_simple_poll_iterate(poll, POLL_MILLISECONDS);
    g_clear_pointer(&client, avahi_client_free);
    avahi_simple_poll_free(poll);
    return has_daemon;
}

static void run(void *data)
{
    Mdns *mdns = data;
    if (!advertise(mdns))
        report_say("No mDNS daemon (Avahi) is running; type the address into your controller.");
    for (int waited = 0; !mdns->is_over; waited += POLL_MILLISECONDS) {
        g_usleep(POLL_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
        if (waited >= RETRY_SECONDS * 1000) {
            advertise(mdns);
            waited = 0;
        }
    }
}

Mdns *mdns_start(int port)
{
    Mdns *mdns = g_new0(Mdns, 1);
    mdns->port = port;
    mdns->errand = errand_start("mdns", run, mdns, g_free);
    return mdns;
}

void mdns_stop(Mdns *mdns)
{
    mdns->is_over = true;
    errand_wait(mdns->errand, G_TIME_SPAN_SECOND);
    errand_finish(mdns->errand);
}
