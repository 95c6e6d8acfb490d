#include "control/feedback_follower.h"

#include "control/feedback_echo.h"
#include "param/coerce.h"

enum { PLAIN, NORMALISED, FORMS };

typedef struct {
    Value shown[FORMS];
    bool is_known[FORMS];
    char *scale;         // the range and the choices
    uint64_t held_until; // the peer is moving it
} Control;

struct Follower {
    Peer *peer;
    GHashTable *controls; // by address
    Echoes *echoes;
    unsigned next; // where the budget last ran out, so that busy values cannot starve the rest

    // Several programs may send from one address, and there is no telling which of them listens.
    GHashTable *ports; // source port to the number of messages from it
    int first_port;
    uint64_t last_heard;
};

static void control_free(void *data)
{
    Control *control = data;
    for (int form = 0; form < FORMS; form++)
        value_clear(&control->shown[form]);
    g_free(control->scale);
    g_free(control);
}

Follower *follower_new(Peer *peer)
{
    Follower *follower = g_new0(Follower, 1);
    follower->peer = peer;
    follower->controls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, control_free);
    follower->echoes = echoes_new();
    follower->ports = g_hash_table_new(NULL, NULL);
    return follower;
}

void follower_free(Follower *follower)
{
    g_hash_table_unref(follower->controls);
    echoes_free(follower->echoes);
    g_hash_table_unref(follower->ports);
    g_free(follower);
}

void follower_restart(Follower *follower)
{
    g_hash_table_remove_all(follower->controls);
    follower->next = 0;
}

static char *scale_of(const Param *param)
{
    GString *scale = g_string_new(NULL);
    g_string_printf(scale, "%a %a", param->spec.min, param->spec.max);
    for (unsigned i = 0; i < param->choices->len; i++)
        g_string_append_printf(scale, " %s", (const char *)param->choices->pdata[i]);
    return g_string_free(scale, false);
}

static Control *control_of(Follower *follower, const Param *param)
{
    Control *control = g_hash_table_lookup(follower->controls, param->spec.address);
    if (!control) {
        control = g_new0(Control, 1);
        control->scale = scale_of(param);
        g_hash_table_insert(follower->controls, g_strdup(param->spec.address), control);
    }
    return control;
}

static void show(Control *control, int form, const Value *value)
{
    value_clear(&control->shown[form]);
    control->shown[form] = value_copy(value);
    control->is_known[form] = true;
}

static int count_messages(const Follower *follower, int port)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(follower->ports, GINT_TO_POINTER(port)));
}

// UDP has no greeting. A controller has arrived if it breaks a silence, or if a new port speaks a
// second time, which that of an `oscsend` never does.
static void notice_arrival(Follower *follower, uint64_t now)
{
    int port = follower->peer->source_port;
    if (!follower->first_port || now - follower->last_heard > FOLLOWER_SILENCE) {
        follower->first_port = port;
        g_hash_table_remove_all(follower->ports);
        follower_restart(follower);
    }
    follower->last_heard = now;
    int count = count_messages(follower, port) + 1;
    g_hash_table_insert(follower->ports, GINT_TO_POINTER(port), GINT_TO_POINTER(MIN(count, 3)));
    if (count == 2 && port != follower->first_port)
        follower_restart(follower);
}

// A text is always confirmed: the button that sends a word is not the label that shows it.
static void notice_move(Follower *follower, const Param *param, const Command *command,
                        bool normalised, uint64_t now)
{
    bool is_number = param_has_range(param);
    g_auto(Value) value = {0};
    if ((!is_number && !normalised) || (param->spec.flags & PARAM_READ_ONLY) ||
        !coerce_args(param, command, normalised, &value, NULL))
        return;
    Control *control = control_of(follower, param);
    control->held_until = now + FOLLOWER_REST;
    // A port that has spoken only once may be an `oscsend`, beside a controller that must be told.
    int port = follower->peer->source_port;
    if (port != follower->first_port || count_messages(follower, port) == 1)
        return;
    show(control, NORMALISED, &value);
    if (is_number)
        show(control, PLAIN, &value);
}

bool follower_hear(Follower *follower, const Registry *registry, Command *command, uint64_t now)
{
    if (follower->peer->source_port)
        notice_arrival(follower, now);
    Route route = address_route(command->address);
    const Param *param = registry_find(registry, route.address);
    if (echoes_recognise(follower->echoes, command, param, now))
        return true;
    if (param)
        notice_move(follower, param, command, route.normalised, now);
    return false;
}

// Returns false if the peer can take no more for now.
static bool offer(Follower *follower, const Param *param, uint64_t now, int *budget)
{
    if (param->spec.flags & PARAM_ACTION)
        return true;
    Forms wanted = follower->peer->wants(follower->peer, param);
    Control *control = control_of(follower, param);
    for (int form = 0; form < FORMS; form++) {
        if (!(wanted & (form == PLAIN ? FORM_PLAIN : FORM_NORMALISED))) {
            control->is_known[form] = false;
            continue;
        }
        if (now < control->held_until ||
            (control->is_known[form] && value_equal(&control->shown[form], &param->value)))
            continue;
        g_autoptr(Command) command = coerce_to_command(param, form == NORMALISED);
        if ((*budget)-- <= 0 || !follower->peer->send(follower->peer, command))
            return false;
        show(control, form, &param->value);
        echoes_expect(follower->echoes, command, param, now);
    }
    return true;
}

// With a new range or new choices, the same value has another place between 0 and 1.
static gboolean adapt_or_drop(void *address, void *data, void *registry)
{
    Control *control = data;
    const Param *param = registry_find(registry, address);
    if (!param)
        return true;
    g_autofree char *before = control->scale;
    control->scale = scale_of(param);
    control->is_known[NORMALISED] &= g_str_equal(before, control->scale);
    return false;
}

void follower_update(Follower *follower, const Mirror *mirror, uint64_t now)
{
    if (mirror->reshaped)
        g_hash_table_foreach_remove(follower->controls, adapt_or_drop, mirror->registry);
    echoes_expire(follower->echoes, now);

    // The status goes first: a peer that echoes gives itself away before it can do harm.
    const GPtrArray *params = mirror->registry->params;
    int budget = FOLLOWER_BUDGET;
    FOR_EACH_PARAM (param, params) {
        if ((param->spec.flags & PARAM_READ_ONLY) && !offer(follower, param, now, &budget))
            return;
    }
    for (unsigned i = 0; i < params->len; i++, follower->next++) {
        follower->next %= params->len;
        if (!offer(follower, params->pdata[follower->next], now, &budget))
            return;
    }
}
