#include "control/access/gate.h"

#include "control/access/invitation.h"
#include "control/access/roster.h"
#include "control/access/secret.h"
#include "control/access/strangers.h"

#include <string.h>

enum { ADMIT, REVOKE, STRANGERS, DEVICES, PARAM_COUNT };
enum { SURVEY_MILLISECONDS = 250, FORGIVE_MILLISECONDS = 60000 };
// The wall clock runs on while the machine sleeps, and it may wake at another venue.
static const int64_t SLEEP = 60 * G_TIME_SPAN_SECOND;
static const char SECTION[] = "devices";

typedef struct {
    Hub *hub;
    Param *params[PARAM_COUNT];
    Roster roster;
    Strangers strangers;
    GArray *allowed, *own; // of Subnet
    char *secret;          // NULL without --lan
    bool is_invitation_due;
    uint64_t surveyed, forgiven; // on the loop's clock
    int64_t last_awake;          // on the wall's
} Gate;

static Gate *gate_of(Hub *hub)
{
    return hub->surfaces[SURFACE_GATE];
}

static void seat(Gate *gate, Device *device, HostName host)
{
    roster_seat(&gate->roster, device, host);
    strangers_forget(&gate->strangers, host.text);
}

static void renew_secret(Gate *gate)
{
    g_free(gate->secret);
    gate->secret = secret_new();
    gate->is_invitation_due = true;
}

static bool check_address(const char *text, GError **error)
{
    return endpoint_parse(text, &(Endpoint){0}) ||
           error_set(error, "\"%.60s\" is not an IP address", text);
}

static void admit(void *owner, const Event *event)
{
    Gate *gate = owner;
    Endpoint address;
    endpoint_parse(event->value->text, &address);
    HostName host = host_name(&address.any);
    if (!roster_find_host(&gate->roster, host.text))
        seat(gate, roster_add(&gate->roster, "Admitted by address", NULL), host);
}

static Device *find_device(const Gate *gate, const char *id_or_host)
{
    Device *device = roster_find_id(&gate->roster, id_or_host);
    return device || !*id_or_host ? device : roster_find_host(&gate->roster, id_or_host);
}

static bool vet_revoke(void *owner, const Event *event, GError **error)
{
    return find_device(owner, event->value->text) ||
           error_set(error, "there is no device \"%.60s\" in /status/devices", event->value->text);
}

static void revoke_device(void *owner, const Event *event)
{
    Gate *gate = owner;
    Device *device = find_device(gate, event->value->text);
    // Or it would come back in by the link in its history.
    if (device->digest && gate->secret)
        renew_secret(gate);
    roster_remove(&gate->roster, device);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [ADMIT] = {"/access/admit", PARAM_TEXT, PARAM_ACTION, .check = check_address, .act = admit,
        .help = "Let in this IP address, for this run and this network"},
    [REVOKE] = {"/access/revoke", PARAM_TEXT, PARAM_ACTION, .vet = vet_revoke,
        .act = revoke_device, .help = "Shut out the device with this id or address"},
    [STRANGERS] = {"/status/strangers", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "Senders that are being ignored, each as JSON: {address}"},
    [DEVICES] = {"/status/devices", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "Admitted devices, each as JSON: {id, label, address}; the address may be empty"},
};
// clang-format on

static void *create(Hub *hub)
{
    Gate *gate = g_new0(Gate, 1);
    gate->hub = hub;
    roster_init(&gate->roster);
    strangers_init(&gate->strangers);
    gate->allowed = g_array_new(false, false, sizeof(Subnet));
    gate->own = g_array_new(false, false, sizeof(Subnet));
    registry_declare_table(hub->desk.registry, "", PARAMS, PARAM_COUNT, gate, gate->params);
    return gate;
}

static void destroy(void *self)
{
    Gate *gate = self;
    roster_clear(&gate->roster);
    strangers_clear(&gate->strangers);
    g_array_unref(gate->allowed);
    g_array_unref(gate->own);
    g_free(gate->secret);
    g_free(gate);
}

static void survey(Gate *gate)
{
    g_autoptr(GArray) before = gate->own;
    gate->own = network_list_own();
    gate->is_invitation_due |= !network_lists_equal(before, gate->own);
    int64_t now = g_get_real_time();
    roster_review(&gate->roster, gate->own, gate->last_awake && now - gate->last_awake > SLEEP);
    gate->last_awake = now;
    gate->surveyed = uv_now(gate->hub->loop);
}

static bool open_gate(void *self, GError **error)
{
    Gate *gate = self;
    const HubOptions *options = &gate->hub->options;
    for (const char *const *text = options->allow; text && *text; text++) {
        Subnet subnet;
        if (!subnet_parse(*text, &subnet, error))
            return false;
        g_array_append_val(gate->allowed, subnet);
    }
    roster_load(&gate->roster, venue_section(gate->hub->venue, SECTION));
    if (options->lan) {
        renew_secret(gate);
        survey(gate);
    }
    return true;
}

static void publish(Gate *gate, int status, GPtrArray *entries)
{
    g_auto(Value) value = {.texts = entries};
    hub_publish(gate->hub, gate->params[status], &value);
}

static void save_roster(void *self)
{
    Gate *gate = self;
    if (gate->roster.is_unsaved)
        venue_store(gate->hub->venue, SECTION, roster_save(&gate->roster));
    gate->roster.is_unsaved = false;
}

static void tick(void *self)
{
    Gate *gate = self;
    const Hub *hub = gate->hub;
    uint64_t now = uv_now(hub->loop);
    if (hub->options.lan &&
        (gate->roster.is_changed || now - gate->surveyed >= SURVEY_MILLISECONDS))
        survey(gate);
    if (now - gate->forgiven >= FORGIVE_MILLISECONDS) {
        strangers_forgive(&gate->strangers);
        gate->forgiven = now;
    }
    if (gate->is_invitation_due)
        invitation_print(gate->own, hub->options.port, gate->secret);
    if (gate->roster.is_changed)
        publish(gate, DEVICES, roster_describe(&gate->roster));
    if (gate->strangers.is_changed)
        publish(gate, STRANGERS, strangers_describe(&gate->strangers));
    gate->is_invitation_due = gate->roster.is_changed = gate->strangers.is_changed = false;
    save_roster(gate);
}

const Surface GATE = {
    .create = create, .open = open_gate, .tick = tick, .close = save_roster, .destroy = destroy};

static bool is_loopback(const struct sockaddr *from)
{
    HostName host = host_name(from);
    return g_str_has_prefix(host.text, "127.") || strcmp(host.text, "::1") == 0;
}

bool gate_is_own(Hub *hub, const struct sockaddr *from)
{
    return is_loopback(from) || network_is_own(gate_of(hub)->own, from);
}

bool gate_admits(Hub *hub, const struct sockaddr *from)
{
    if (gate_is_own(hub, from))
        return true;
    Gate *gate = gate_of(hub);
    HostName host = host_name(from);
    if (!hub->options.lan || !*host.text)
        return false;
    if (roster_find_host(&gate->roster, host.text) || subnets_contain(gate->allowed, from))
        return true;
    if (strangers_note(&gate->strangers, host.text))
        report_say("Ignoring %s. Admit it in the remote, or with: oscsend localhost %d %s s %s",
                   host.text, hub->options.port, PARAMS[ADMIT].address, host.text);
    return false;
}

char *gate_pair(Hub *hub, const struct sockaddr *from, const char *secret, const char *label)
{
    Gate *gate = gate_of(hub);
    HostName host = host_name(from);
    if (!gate->secret || !strangers_may_guess(&gate->strangers, GUESS_SECRET, host.text))
        return NULL;
    g_autofree char *expected = secret_digest(gate->secret);
    if (!secret_matches(secret, expected)) {
        strangers_count_miss(&gate->strangers, GUESS_SECRET, host.text);
        return NULL;
    }
    // One that opens the link again is the same device, and must not keep a second token.
    Device *earlier = roster_find_host(&gate->roster, host.text);
    if (earlier)
        roster_remove(&gate->roster, earlier);
    char *token = secret_new();
    g_autofree char *digest = secret_digest(token);
    Device *device = roster_add(&gate->roster, label ? label : "Device", digest);
    seat(gate, device, host);
    report_say("Admitted %s at %s", device->label, host.text);
    return token;
}

bool gate_present(Hub *hub, const struct sockaddr *from, const char *token)
{
    Gate *gate = gate_of(hub);
    HostName host = host_name(from);
    if (!strangers_may_guess(&gate->strangers, GUESS_TOKEN, host.text))
        return false;
    Device *device = roster_find_token(&gate->roster, token);
    if (device)
        seat(gate, device, host);
    else
        strangers_count_miss(&gate->strangers, GUESS_TOKEN, host.text);
    return device != NULL;
}

cJSON *gate_capture(Hub *hub)
{
    const Gate *gate = gate_of(hub);
    cJSON *captured = cJSON_CreateObject();
    cJSON_AddStringToObject(captured, "secret", gate->secret);
    cJSON_AddItemToObject(captured, "devices", roster_capture(&gate->roster));
    return captured;
}

void gate_restore(Hub *hub, const cJSON *captured)
{
    Gate *gate = gate_of(hub);
    g_free(gate->secret);
    gate->secret = g_strdup(json_text_at(captured, "secret", NULL));
    roster_restore(&gate->roster, cJSON_GetObjectItem(captured, "devices"));
    survey(gate); // the network may have changed meanwhile
    gate->is_invitation_due = false;
}
