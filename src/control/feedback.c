#include "control/feedback.h"

#include "control/feedback_follower.h"
#include "param/coerce.h"

#include <string.h>

enum { SYNC, LAST_MESSAGE, PARAM_COUNT };
enum { DESCRIPTION_LIMIT = 200 };

typedef struct {
    Hub *hub;
    Param *params[PARAM_COUNT];
    GHashTable *followers; // by Peer
    Command *last;         // since the last tick, or NULL
    GString *last_sender;
} Feedback;

// clang-format off
static const ParamSpec PARAMS[] = {
    [SYNC] = {"/sync", PARAM_TRIGGER, .help = "Feed the whole state back to the sender again"},
    [LAST_MESSAGE] = {"/status/last_message", PARAM_TEXT, PARAM_READ_ONLY,
        .help = "What a controller last sent, and which; queries and clock ticks are left out"},
};
// clang-format on

Forms feedback_wants_all(Peer *peer G_GNUC_UNUSED, const Param *param)
{
    bool has_scale = param_has_range(param) || param->spec.type == PARAM_CHOICE;
    bool is_control = !(param->spec.flags & PARAM_READ_ONLY);
    return has_scale && is_control ? FORM_PLAIN | FORM_NORMALISED : FORM_PLAIN;
}

static void *create(Hub *hub)
{
    Feedback *feedback = g_new0(Feedback, 1);
    feedback->hub = hub;
    feedback->followers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)follower_free);
    feedback->last_sender = g_string_new(NULL);
    registry_declare_table(hub->desk.registry, "", PARAMS, PARAM_COUNT, feedback, feedback->params);
    return feedback;
}

static void destroy(void *self)
{
    Feedback *feedback = self;
    g_hash_table_unref(feedback->followers);
    g_clear_pointer(&feedback->last, command_unref);
    g_string_free(feedback->last_sender, true);
    g_free(feedback);
}

static void join(void *self, Peer *peer)
{
    if (peer->wants)
        g_hash_table_insert(((Feedback *)self)->followers, peer, follower_new(peer));
}

static void leave(void *self, Peer *peer)
{
    g_hash_table_remove(((Feedback *)self)->followers, peer);
}

static bool is_touch(const Command *command)
{
    const Arg *arg = command->args->len == 1 ? command_arg(command, 0) : NULL;
    return arg && !arg->text && (arg->number == 0 || arg->number == 1) &&
           g_str_has_suffix(command->address, "/z");
}

// Not every bare name, or a mistyped trigger would go unexplained.
static bool is_page(const Registry *registry, const Command *command)
{
    const char *name = command->address + 1;
    return command->args->len == 0 && !strchr(name, '/') &&
           (g_ascii_isdigit(*name) || g_str_has_prefix(name, "page") ||
            registry_has_branch(registry, command->address));
}

// What the first generation of TouchOSC sends besides its controls.
static bool is_chatter(const Registry *registry, const Command *command)
{
    return !registry_find(registry, address_route(command->address).address) &&
           (g_str_equal(command->address, "/ping") || g_str_equal(command->address, "/accxyz") ||
            is_touch(command) || is_page(registry, command));
}

static bool asks_for_sync(const Feedback *feedback, const Command *command)
{
    const Param *sync = feedback->params[SYNC];
    g_auto(Value) value = {0};
    return g_str_equal(address_route(command->address).address, sync->spec.address) &&
           coerce_args(sync, command, false, &value, NULL) && value.number[0] != 0;
}

static void remember(Feedback *feedback, const Peer *from, Command *command)
{
    if (g_str_equal(command->address, "/get") || g_str_has_suffix(command->address, "/clock"))
        return;
    g_clear_pointer(&feedback->last, command_unref);
    feedback->last = command_ref(command);
    g_string_assign(feedback->last_sender, from->name);
}

static bool intercept(void *self, Peer *from, Command *command, GPtrArray *instead G_GNUC_UNUSED)
{
    Feedback *feedback = self;
    const Hub *hub = feedback->hub;
    Follower *follower = g_hash_table_lookup(feedback->followers, from);
    if ((follower && follower_hear(follower, hub->mirror.registry, command, uv_now(hub->loop))) ||
        is_chatter(hub->mirror.registry, command))
        return true;
    if (follower && asks_for_sync(feedback, command))
        follower_restart(follower);
    remember(feedback, from, command);
    return false;
}

static char *describe(const Command *command, const char *sender)
{
    g_autoptr(GString) text = g_string_new(command->address);
    for (unsigned i = 0; i < command->args->len && text->len < DESCRIPTION_LIMIT; i++) {
        const Arg *arg = command_arg(command, i);
        if (arg->text)
            g_string_append_printf(text, " \"%s\"", arg->text);
        else
            g_string_append_printf(text, " %g", arg->number);
    }
    g_string_truncate(text, DESCRIPTION_LIMIT);
    g_string_append_printf(text, " from %s", sender);
    return g_utf8_make_valid(text->str, -1);
}

static void tick(void *self)
{
    Feedback *feedback = self;
    Hub *hub = feedback->hub;
    g_autoptr(Command) last = g_steal_pointer(&feedback->last);
    if (last) {
        g_autofree char *text = describe(last, feedback->last_sender->str);
        g_auto(Value) value = value_of_text(text);
        hub_publish(hub, feedback->params[LAST_MESSAGE], &value);
    }
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, feedback->followers);
    for (void *follower; g_hash_table_iter_next(&iter, NULL, &follower);)
        follower_update(follower, &hub->mirror, uv_now(hub->loop));
}

const Surface FEEDBACK = {.create = create,
                          .intercept = intercept,
                          .join = join,
                          .leave = leave,
                          .tick = tick,
                          .destroy = destroy};
