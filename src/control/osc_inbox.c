#include "control/osc_inbox.h"

#include "control/osc_wire.h"

enum { DELAYED_LIMIT = 4096 };

typedef struct {
    Hub *hub;
    uv_timer_t timer;
    GQueue delayed; // by date, and then as they came
    Peer departed;  // stands in for a sender that has left
} Inbox;

// A bundle that is dated a little ahead.
typedef struct {
    Batch batch;
    Peer *from;
    int source_port;
} Delayed;

static void run(Hub *hub, Peer *from, const GPtrArray *commands)
{
    g_autoptr(GPtrArray) answers = commands_new();
    hub_submit(hub, from, commands, answers);
    bool (*answer)(Peer *, const Command *) = from->answer ? from->answer : from->send;
    for (unsigned i = 0; answer && i < answers->len; i++)
        answer(from, answers->pdata[i]);
}

static void delayed_free(void *delayed)
{
    g_ptr_array_unref(((Delayed *)delayed)->batch.commands);
    g_free(delayed);
}

static void run_delayed(Inbox *inbox, const Delayed *delayed)
{
    int latest_port = delayed->from->source_port;
    delayed->from->source_port = delayed->source_port;
    run(inbox->hub, delayed->from, delayed->batch.commands);
    delayed->from->source_port = latest_port;
}

// Runs what is due, and sets the timer for the next. libuv's may be a little early.
static void catch_up(uv_timer_t *timer)
{
    Inbox *inbox = timer->data;
    for (Delayed *first; (first = g_queue_peek_head(&inbox->delayed));) {
        int64_t now = g_get_real_time();
        if (osc_date_is_ahead(first->batch.date, now)) {
            uv_update_time(timer->loop);
            uv_timer_start(timer, catch_up, (first->batch.date - now + 999) / 1000, 0);
            return;
        }
        run_delayed(inbox, g_queue_pop_head(&inbox->delayed));
        delayed_free(first);
    }
}

static void delay(Inbox *inbox, Peer *from, const Batch *batch)
{
    Delayed delayed = {{batch->date, g_ptr_array_ref(batch->commands)}, from, from->source_port};
    GList *before = inbox->delayed.tail;
    while (before && ((Delayed *)before->data)->batch.date > batch->date)
        before = before->prev;
    g_queue_insert_after(&inbox->delayed, before, g_memdup2(&delayed, sizeof delayed));
}

void osc_receive(Hub *hub, Peer *from, const void *packet, size_t size)
{
    Inbox *inbox = hub->surfaces[SURFACE_OSC_INBOX];
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) batches = osc_decode(packet, size, &error);
    if (error)
        report_mishap(hub->desk.report, error->message);
    catch_up(&inbox->timer); // or a bundle that is late would overtake an earlier one
    for (unsigned i = 0; i < batches->len; i++) {
        const Batch *batch = &g_array_index(batches, Batch, i);
        if (batch->date && inbox->delayed.length < DELAYED_LIMIT)
            delay(inbox, from, batch);
        else
            run(hub, from, batch->commands);
    }
    catch_up(&inbox->timer);
}

static void *create(Hub *hub)
{
    Inbox *inbox = g_new(Inbox, 1);
    *inbox = (Inbox){.hub = hub, .departed.name = "a sender that has left"};
    return inbox;
}

static bool start(void *self, GError **error G_GNUC_UNUSED)
{
    Inbox *inbox = self;
    uv_timer_init(inbox->hub->loop, &inbox->timer);
    inbox->timer.data = inbox;
    return true;
}

static void leave(void *self, Peer *peer)
{
    Inbox *inbox = self;
    for (const GList *link = inbox->delayed.head; link; link = link->next) {
        Delayed *delayed = link->data;
        if (delayed->from == peer)
            delayed->from = &inbox->departed;
    }
}

static void stop(void *self)
{
    Inbox *inbox = self;
    g_queue_clear_full(&inbox->delayed, delayed_free);
    uv_close((uv_handle_t *)&inbox->timer, NULL);
}

const Surface OSC_INBOX = {
    .create = create, .open = start, .leave = leave, .close = stop, .destroy = g_free};
