#include "control/osc_inbox.h"

#include "control/osc_wire.h"

#include <math.h>

enum { DELAYED_LIMIT = 4096 };

typedef struct {
    Hub *hub;
    GHashTable *delayed;
    Peer departed; // stands in for a sender that has left
} Inbox;

// A bundle that is dated a little ahead.
typedef struct {
    uv_timer_t timer;
    Inbox *inbox;
    Peer *from;
    int source_port;
    GPtrArray *commands;
} Delayed;

static void run(Hub *hub, Peer *from, const GPtrArray *commands)
{
    g_autoptr(GPtrArray) answers = commands_new();
    hub_submit(hub, from, commands, answers);
    bool (*answer)(Peer *, const Command *) = from->answer ? from->answer : from->send;
    for (unsigned i = 0; answer && i < answers->len; i++)
        answer(from, answers->pdata[i]);
}

static void free_delayed(uv_handle_t *timer)
{
    Delayed *delayed = timer->data;
    g_ptr_array_unref(delayed->commands);
    g_free(delayed);
}

static void close_delayed(void *delayed)
{
    uv_close((uv_handle_t *)&((Delayed *)delayed)->timer, free_delayed);
}

static void on_due(uv_timer_t *timer)
{
    Delayed *delayed = timer->data;
    delayed->from->source_port = delayed->source_port;
    run(delayed->inbox->hub, delayed->from, delayed->commands);
    g_hash_table_remove(delayed->inbox->delayed, delayed);
}

static void delay(Inbox *inbox, Peer *from, const Batch *batch)
{
    Delayed *delayed = g_new(Delayed, 1);
    *delayed = (Delayed){.inbox = inbox,
                         .from = from,
                         .source_port = from->source_port,
                         .commands = g_ptr_array_ref(batch->commands)};
    uv_update_time(inbox->hub->loop); // or a long turn of the loop would make this early
    uv_timer_init(inbox->hub->loop, &delayed->timer);
    delayed->timer.data = delayed;
    uv_timer_start(&delayed->timer, on_due, (uint64_t)ceil(batch->delay * 1000), 0);
    g_hash_table_add(inbox->delayed, delayed);
}

void osc_receive(Hub *hub, Peer *from, const void *packet, size_t size)
{
    Inbox *inbox = hub->surfaces[SURFACE_OSC_INBOX];
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) batches = osc_decode(packet, size, &error);
    if (error)
        report_mishap(hub->desk.report, error->message);
    for (unsigned i = 0; i < batches->len; i++) {
        const Batch *batch = &g_array_index(batches, Batch, i);
        if (batch->delay > 0 && g_hash_table_size(inbox->delayed) < DELAYED_LIMIT)
            delay(inbox, from, batch);
        else
            run(hub, from, batch->commands);
    }
}

static void *create(Hub *hub)
{
    Inbox *inbox = g_new(Inbox, 1);
    *inbox = (Inbox){hub,
                     g_hash_table_new_full(NULL, NULL, close_delayed, NULL),
                     {.name = "a sender that has left"}};
    return inbox;
}

static void leave(void *self, Peer *peer)
{
    Inbox *inbox = self;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, inbox->delayed);
    for (Delayed *delayed; g_hash_table_iter_next(&iter, (void **)&delayed, NULL);) {
        if (delayed->from == peer)
            delayed->from = &inbox->departed;
    }
}

static void drop_delayed(void *self)
{
    g_hash_table_remove_all(((Inbox *)self)->delayed);
}

static void destroy(void *self)
{
    g_hash_table_unref(((Inbox *)self)->delayed);
    g_free(self);
}

const Surface OSC_INBOX = {
    .create = create, .leave = leave, .close = drop_delayed, .destroy = destroy};
