#include "control/feedback_echo.h"

#include "param/registry.h"

#include <math.h>

// A number comes back as a 32-bit float, perhaps by way of decimal text.
static const double TOLERANCE = 1e-5;

typedef struct {
    Command *command;
    uint64_t time;
} Sent;

struct Echoes {
    GHashTable *sent; // address to a GArray of Sent, oldest first
    int run;
    bool is_proven;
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
    return echoes;
}

void echoes_free(Echoes *echoes)
{
    g_hash_table_unref(echoes->sent);
    g_free(echoes);
}

void echoes_expect(Echoes *echoes, Command *sent, uint64_t now)
{
    GArray *history = g_hash_table_lookup(echoes->sent, sent->address);
    if (!history) {
        history = g_array_new(false, false, sizeof(Sent));
        g_array_set_clear_func(history, sent_clear);
        g_hash_table_insert(echoes->sent, g_strdup(sent->address), history);
    }
    g_array_append_vals(history, &(Sent){command_ref(sent), now}, 1);
}

static gboolean trim(void *address G_GNUC_UNUSED, void *data, void *now)
{
    GArray *history = data;
    while (history->len > 0 &&
           *(uint64_t *)now - g_array_index(history, Sent, 0).time > ECHO_LATEST)
        g_array_remove_index(history, 0);
    return history->len == 0;
}

void echoes_expire(Echoes *echoes, uint64_t now)
{
    g_hash_table_foreach_remove(echoes->sent, trim, &now);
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

typedef enum { REPEATS_NOTHING, REPEATS_EARLIER, REPEATS_NEWEST } Repeat;

static Repeat take_original(Echoes *echoes, const Command *heard, uint64_t now, uint64_t within)
{
    GArray *history = g_hash_table_lookup(echoes->sent, heard->address);
    for (unsigned i = 0; history && i < history->len; i++) {
        const Sent *sent = &g_array_index(history, Sent, i);
        if (now - sent->time <= within && same_args(sent->command, heard)) {
            g_array_remove_index(history, i);
            return i == history->len ? REPEATS_NEWEST : REPEATS_EARLIER;
        }
    }
    return REPEATS_NOTHING;
}

bool echoes_recognise(Echoes *echoes, const Command *heard, const Param *param, uint64_t now)
{
    bool is_status = param && (param->spec.flags & PARAM_READ_ONLY);
    uint64_t within = echoes->is_proven || is_status ? ECHO_LATEST : ECHO_PROMPT;
    Repeat repeat = take_original(echoes, heard, now, within);
    echoes->run = repeat == REPEATS_NOTHING ? 0 : MIN(echoes->run + 1, ECHO_RUN);
    echoes->is_proven |= echoes->run >= (is_status ? 1 : ECHO_RUN);
    if (echoes->is_proven)
        return is_status || repeat != REPEATS_NOTHING;
    // A layout's fader that reports the very place it was just sent to has not been touched.
    return repeat == REPEATS_NEWEST && address_route(heard->address).normalised;
}
