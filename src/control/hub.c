#include "control/hub.h"

#include "control/access/adverts.h"
#include "control/access/gate.h"
#include "control/feedback.h"
#include "control/midi/bindings.h"
#include "control/midi/input.h"
#include "control/osc_inbox.h"
#include "control/osc_tcp.h"
#include "control/osc_udp.h"
#include "control/venue_settings.h"
#include "control/web/web.h"

enum { TICK_MILLISECONDS = 33 };

static const Surface *const SURFACES[SURFACE_COUNT] = {
    [SURFACE_SETTINGS] = &VENUE_SETTINGS,
    [SURFACE_GATE] = &GATE,
    [SURFACE_FEEDBACK] = &FEEDBACK,
    [SURFACE_BINDINGS] = &BINDINGS,
    [SURFACE_OSC_INBOX] = &OSC_INBOX,
    [SURFACE_OSC_UDP] = &OSC_UDP,
    [SURFACE_OSC_TCP] = &OSC_TCP,
    [SURFACE_MIDI] = &MIDI_INPUT,
    [SURFACE_WEB] = &WEB,
    [SURFACE_ADVERTS] = &ADVERTS,
};

Hub *hub_new(const Desk *desk)
{
    Hub *hub = g_new0(Hub, 1);
    hub->desk = *desk;
    for (int i = 0; i < SURFACE_COUNT; i++)
        hub->surfaces[i] = SURFACES[i]->create(hub);
    return hub;
}

void hub_sync(Hub *hub)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(hub->desk.lock);
    hub->desk.refresh(hub->desk.user);
    mirror_update(&hub->mirror, hub->desk.registry);
}

static void on_tick(uv_timer_t *ticker)
{
    Hub *hub = ticker->data;
    hub_sync(hub);
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (SURFACES[i]->tick)
            SURFACES[i]->tick(hub->surfaces[i]);
    }
    mirror_forget_changes(&hub->mirror);
    venue_poll(hub->venue);
}

bool hub_open(Hub *hub, uv_loop_t *loop, const HubOptions *options, GError **error)
{
    hub->options = *options;
    hub->loop = loop;
    hub->venue = venue_open(hub->desk.report);
    hub_sync(hub);
    uv_timer_init(loop, &hub->ticker);
    hub->ticker.data = hub;
    while (hub->opened < SURFACE_COUNT) {
        int i = hub->opened++;
        if (SURFACES[i]->open && !SURFACES[i]->open(hub->surfaces[i], error))
            return false;
    }
    uv_timer_start(&hub->ticker, on_tick, 0, TICK_MILLISECONDS);
    return true;
}

void hub_close(Hub *hub)
{
    uv_close((uv_handle_t *)&hub->ticker, NULL);
    for (int i = hub->opened - 1; i >= 0; i--) {
        if (SURFACES[i]->close)
            SURFACES[i]->close(hub->surfaces[i]);
    }
    g_clear_pointer(&hub->venue, venue_close);
}

void hub_free(Hub *hub)
{
    for (int i = SURFACE_COUNT - 1; i >= 0; i--) {
        if (SURFACES[i]->destroy)
            SURFACES[i]->destroy(hub->surfaces[i]);
    }
    mirror_clear(&hub->mirror);
    g_free(hub);
}

void hub_join(Hub *hub, Peer *peer)
{
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (SURFACES[i]->join)
            SURFACES[i]->join(hub->surfaces[i], peer);
    }
}

void hub_leave(Hub *hub, Peer *peer)
{
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (SURFACES[i]->leave)
            SURFACES[i]->leave(hub->surfaces[i], peer);
    }
}

static bool is_intercepted(Hub *hub, Peer *from, Command *command, GPtrArray *instead)
{
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (SURFACES[i]->intercept &&
            SURFACES[i]->intercept(hub->surfaces[i], from, command, instead))
            return true;
    }
    return false;
}

void hub_submit(Hub *hub, Peer *from, const GPtrArray *commands, GPtrArray *answers)
{
    g_autoptr(GPtrArray) passed = commands_new();
    for (unsigned i = 0; i < commands->len; i++) {
        if (!is_intercepted(hub, from, commands->pdata[i], passed))
            g_ptr_array_add(passed, command_ref(commands->pdata[i]));
    }
    if (passed->len > 0)
        hub->desk.run(hub->desk.user, passed, answers);
}

void hub_publish(Hub *hub, Param *status, const Value *value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(hub->desk.lock);
    param_follow(status, value);
}
