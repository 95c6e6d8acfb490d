#include "control/midi/input.h"

#include "control/midi/gesture.h"
#include "control/midi/ports.h"

enum { INBOX_LIMIT = 4096 };

enum { CHOICE, PRESENT, HEARD, PARAM_COUNT };

typedef struct {
    Hub *hub;
    Param *params[PARAM_COUNT];
    Peer peer;
    uv_async_t wake;
    MidiPorts *ports; // NULL until some are wanted
    char *choice;     // as last seen
    bool is_wanted;   // there has been a /learn or a binding
    bool is_settled;  // the ports know of both

    GMutex lock; // over what the ports' threads leave, below
    bool is_open;
    GPtrArray *inbox; // of Command
    GPtrArray *present, *heard;
} MidiInput;

// clang-format off
static const ParamSpec PARAMS[] = {
    // Not all from the start: Windows lets only one program have a port, and a stray clock would
    // take the tempo.
    [CHOICE] = {"/midi/ports", PARAM_TEXT, PARAM_VENUE, .initial_text = "auto",
        .help = "The MIDI ports to hear: all, none, parts of names between commas, or auto, which "
                "is all once there is a /learn or a binding"},
    [PRESENT] = {"/status/midi_ports", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "The MIDI ports that there are, once any is wanted"},
    [HEARD] = {"/status/midi_heard", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "The MIDI ports being heard"},
};
// clang-format on

// It becomes what a bridge would send, so that bindings have one way in.
static void on_message(void *data, const char *port, const guint8 bytes[MIDI_MESSAGE_SIZE])
{
    MidiInput *self = data;
    g_autofree char *address = g_strconcat(MIDI_PORT_PREFIX, port, NULL);
    g_autoptr(Command) command = command_new_number(address, 0);
    for (int i = 0; i < MIDI_MESSAGE_SIZE; i++)
        command_add_number(command, bytes[i]);
    command->is_midi = true;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (self->is_open && self->inbox->len < INBOX_LIMIT) {
        g_ptr_array_add(self->inbox, g_steal_pointer(&command));
        uv_async_send(&self->wake);
    }
}

static void keep(GPtrArray **kept, GPtrArray *list)
{
    g_clear_pointer(kept, g_ptr_array_unref);
    *kept = g_ptr_array_ref(list);
}

static void on_ports(void *data, GPtrArray *present, GPtrArray *heard)
{
    MidiInput *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    keep(&self->present, present);
    keep(&self->heard, heard);
}

static void on_wake(uv_async_t *wake)
{
    MidiInput *self = wake->data;
    g_mutex_lock(&self->lock);
    g_autoptr(GPtrArray) arrived = self->inbox;
    self->inbox = commands_new();
    g_mutex_unlock(&self->lock);
    hub_submit(self->hub, &self->peer, arrived, NULL);
}

static const Value *mirrored(const MidiInput *self, const char *address)
{
    return &registry_find(self->hub->mirror.registry, address)->value;
}

static void announce(const GPtrArray *names, const GPtrArray *except, const char *news)
{
    for (unsigned i = 0; i < names->len; i++) {
        if (names_find(except, names->pdata[i]) < 0)
            report_say("%s the MIDI port %s", news, (char *)names->pdata[i]);
    }
}

static void publish_ports(MidiInput *self)
{
    g_mutex_lock(&self->lock);
    g_auto(Value) present = {.texts = g_steal_pointer(&self->present)};
    g_auto(Value) heard = {.texts = g_steal_pointer(&self->heard)};
    g_mutex_unlock(&self->lock);
    if (!heard.texts)
        return;
    const GPtrArray *before = mirrored(self, PARAMS[HEARD].address)->texts;
    announce(before, heard.texts, "no longer hearing");
    announce(heard.texts, before, "hearing");
    hub_publish(self->hub, self->params[PRESENT], &present);
    hub_publish(self->hub, self->params[HEARD], &heard);
}

static GPtrArray *parts_of(const char *choice, bool is_wanted)
{
    GPtrArray *parts = names_new();
    g_auto(GStrv) typed = g_strsplit(choice, ",", -1);
    for (char **at = typed; *at; at++) {
        const char *part = g_strstrip(*at);
        bool is_auto = g_ascii_strcasecmp(part, "auto") == 0;
        if (g_ascii_strcasecmp(part, "all") == 0 || (is_auto && is_wanted))
            g_ptr_array_add(parts, g_strdup(""));
        else if (*part && !is_auto && g_ascii_strcasecmp(part, "none") != 0)
            g_ptr_array_add(parts, g_strdup(part));
    }
    return parts;
}

static void choose_ports(MidiInput *self)
{
    g_autoptr(GPtrArray) parts = parts_of(self->choice, self->is_wanted);
    if (!self->ports && parts->len > 0)
        self->ports = midi_ports_new((MidiCallbacks){on_message, on_ports, self});
    if (self->ports)
        midi_ports_choose(self->ports, parts);
    else if (parts->len > 0 && g_ascii_strcasecmp(self->choice, "auto") != 0)
        report_mishap(self->hub->desk.report, "/midi/ports: this build has no direct MIDI");
}

static void tick(void *data)
{
    MidiInput *self = data;
    const char *choice = mirrored(self, PARAMS[CHOICE].address)->text;
    if (g_strcmp0(choice, self->choice) != 0) {
        g_free(self->choice);
        self->choice = g_strdup(choice);
        self->is_settled = false;
    }
    if (!self->is_wanted && (*mirrored(self, "/status/learning")->text ||
                             mirrored(self, "/status/bindings")->texts->len > 0)) {
        self->is_wanted = true;
        self->is_settled = false;
    }
    if (!self->is_settled)
        choose_ports(self);
    self->is_settled = true;
    publish_ports(self);
}

static void *create(Hub *hub)
{
    MidiInput *self = g_new0(MidiInput, 1);
    self->hub = hub;
    self->peer.name = g_strdup("MIDI");
    self->inbox = commands_new();
    g_mutex_init(&self->lock);
    registry_declare_table(hub->desk.registry, "", PARAMS, PARAM_COUNT, self, self->params);
    return self;
}

static bool start(void *data, GError **error G_GNUC_UNUSED)
{
    MidiInput *self = data;
    uv_async_init(self->hub->loop, &self->wake, on_wake);
    self->wake.data = self;
    self->is_open = true;
    hub_join(self->hub, &self->peer);
    return true;
}

static void stop(void *data)
{
    MidiInput *self = data;
    g_mutex_lock(&self->lock);
    self->is_open = false;
    g_mutex_unlock(&self->lock);
    uv_close((uv_handle_t *)&self->wake, NULL);
    hub_leave(self->hub, &self->peer);
}

static void destroy(void *data)
{
    MidiInput *self = data;
    g_clear_pointer(&self->ports, midi_ports_free);
    g_clear_pointer(&self->present, g_ptr_array_unref);
    g_clear_pointer(&self->heard, g_ptr_array_unref);
    g_ptr_array_unref(self->inbox);
    g_mutex_clear(&self->lock);
    g_free(self->peer.name);
    g_free(self->choice);
    g_free(self);
}

const Surface MIDI_INPUT = {
    .create = create, .open = start, .tick = tick, .close = stop, .destroy = destroy};
