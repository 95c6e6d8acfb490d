#include "control/feedback_echo.h"

#include "param/registry.h"

#include <math.h>

// A number comes back as a 32-bit float, perhaps by way of decimal text.
static const double TOLERANCE = 1e-5;

typedef struct {
    Command *command;
    uint64_t time;
    bool is_status;
    bool is_confirmation; // of what the peer sent itself, and is likely to send again
} Sent;

struct Echoes {
    GHashTable *sent;     // address to a GArray of Sent, oldest first
    GHashTable *meant;    // address to the last Command that was no echo
    GHashTable *repeated; // the addresses at which it repeats what others have set
    uint64_t status_echoed;
    enum { ECHOES_NOTHING, ECHOES_SOME, ECHOES_ALL } habit;
    int run;
};

static void sent_clear(void *sent)
{
    command_unref(((Sent *)sent)->command);
}

Echoes *echoes_new(void)
{
    Echoes *echoes = g_new0(Echoes, 1);
    echoes->sent =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    echoes->meant =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)command_unref);
    echoes->repeated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return echoes;
}

void echoes_free(Echoes *echoes)
{
    g_hash_table_unref(echoes->sent);
    g_hash_table_unref(echoes->meant);
    g_hash_table_unref(echoes->repeated);
    g_free(echoes);
}

static bool same_args(const Command *sent, const Command *heard)
{
    if (sent->args->len != heard->args->len)
        return false;
    for (unsigned i = 0; i < sent->args->len; i++) {
        const Arg *a = command_arg(sent, i);
        const Arg *b = command_arg(heard, i);
        bool is_near = fabs(a->number - b->number) <= TOLERANCE * fmax(fabs(a->number), 0.1);
        if (!is_near || g_strcmp0(a->text, b->text) != 0)
            return false;
    }
    return true;
}

static bool is_read_only(const Param *param)
{
    return param && (param->spec.flags & PARAM_READ_ONLY);
}

void echoes_expect(Echoes *echoes, Command *sent, const Param *param, uint64_t now)
{
    GArray *history = g_hash_table_lookup(echoes->sent, sent->address);
    if (!history) {
        history = g_array_new(false, false, sizeof(Sent));
        g_array_set_clear_func(history, sent_clear);
        g_hash_table_insert(echoes->sent, g_strdup(sent->address), history);
    }
    const Command *meant = g_hash_table_lookup(echoes->meant, sent->address);
    Sent entry = {command_ref(sent), now, is_read_only(param), meant && same_args(sent, meant)};
    g_array_append_val(history, entry);
}

static void notice_no_echo(Echoes *echoes, const Sent *sent)
{
    g_hash_table_remove(echoes->repeated, sent->command->address);
    if (echoes->habit == ECHOES_ALL && sent->is_status && echoes->status_echoed < sent->time) {
        echoes->habit = ECHOES_NOTHING;
        echoes->run = 0;
    }
}

void echoes_expire(Echoes *echoes, uint64_t now)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, echoes->sent);
    for (GArray *history; g_hash_table_iter_next(&iter, NULL, (void **)&history);) {
        while (history->len > 0 && now - g_array_index(history, Sent, 0).time > ECHO_LATEST) {
            notice_no_echo(echoes, &g_array_index(history, Sent, 0));
            g_array_remove_index(history, 0);
        }
        if (history->len == 0)
            g_hash_table_iter_remove(&iter);
    }
}

// The place of the message that `heard` repeats, or -1.
static int find_original(const GArray *history, const Command *heard, uint64_t now, uint64_t within)
{
    for (unsigned i = 0; history && i < history->len; i++) {
        const Sent *sent = &g_array_index(history, Sent, i);
        if (now - sent->time <= within && same_args(sent->command, heard))
            return (int)i;
    }
    return -1;
}

// The control has been moved, and may be moved back, in either form.
static void forget_control(Echoes *echoes, const char *address)
{
    const char *plain = address_route(address).address;
    g_autofree char *normalised = g_strconcat("/norm", plain, NULL);
    g_hash_table_remove(echoes->sent, plain);
    g_hash_table_remove(echoes->sent, normalised);
}

static bool recognise(Echoes *echoes, const Command *heard, bool is_status, uint64_t now)
{
    GArray *history = g_hash_table_lookup(echoes->sent, heard->address);
    bool is_patient = echoes->habit == ECHOES_ALL || is_status;
    int index = find_original(history, heard, now, is_patient ? ECHO_LATEST : ECHO_PROMPT);
    if (index < 0) {
        echoes->run = 0;
        if (echoes->habit == ECHOES_NOTHING && !is_status)
            forget_control(echoes, heard->address);
        return is_status && echoes->habit == ECHOES_ALL;
    }
    bool is_newest = index + 1U == history->len;
    bool is_evidence = !g_array_index(history, Sent, index).is_confirmation;
    g_array_remove_index(history, index);
    if (is_evidence)
        g_hash_table_add(echoes->repeated, g_strdup(heard->address));
    if (is_status) {
        echoes->habit = ECHOES_ALL;
        echoes->status_echoed = now;
    } else if (echoes->habit == ECHOES_NOTHING && is_evidence && ++echoes->run == ECHO_RUN) {
        echoes->habit = ECHOES_SOME;
    }
    bool is_habit =
        echoes->habit == ECHOES_ALL ||
        (echoes->habit == ECHOES_SOME && g_hash_table_contains(echoes->repeated, heard->address));
    // A layout's fader that reports the very place it was just sent to has not been touched.
    return is_habit || (is_newest && address_route(heard->address).normalised);
}

bool echoes_recognise(Echoes *echoes, Command *heard, const Param *param, uint64_t now)
{
    bool is_echo = recognise(echoes, heard, is_read_only(param), now);
    if (param && !is_echo)
        g_hash_table_replace(echoes->meant, heard->address, command_ref(heard));
    return is_echo;
}
