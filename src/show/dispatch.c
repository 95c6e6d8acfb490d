#include "show/dispatch.h"

#include "param/coerce.h"
#include "show/fade.h"
#include "show/schedule.h"

#include <string.h>

// Long enough to join the steps of a 7-bit fader, too short to feel late.
static const double GLIDE_SECONDS = 0.06;

const char *dispatch_target(const Command *command)
{
    return address_route(command->address).address;
}

// Whether the first two parts are spelled out, as in a pattern below /output/corner.
static bool is_narrow(const char *pattern)
{
    g_auto(GStrv) parts = g_strsplit(pattern, "/", 4);
    return g_strv_length(parts) > 2 && *parts[1] && *parts[2] && !address_is_pattern(parts[1]) &&
           !address_is_pattern(parts[2]);
}

// A broad pattern passes the venue by: it must not undo a line-up, or turn the flash limit off.
static GPtrArray *match_for_change(const Show *show, const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) params = registry_match(show->registry, pattern, error);
    if (!params || !address_is_pattern(pattern) || is_narrow(pattern))
        return g_steal_pointer(&params);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    FOR_EACH_PARAM (param, params) {
        if (!(param->spec.flags & PARAM_VENUE))
            g_ptr_array_add(rest, param);
    }
    if (rest->len > 0)
        return g_steal_pointer(&rest);
    error_format(error, "%s matches only settings of the venue, which must be named", pattern);
    return NULL;
}

// An address, a pattern, or a whole branch such as /blur.
static GPtrArray *match_for_reset(const Show *show, const char *typed, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    const char *address = address_route(lower).address;
    if (registry_find(show->registry, address) || !*address ||
        !registry_has_branch(show->registry, address))
        return match_for_change(show, address, error);
    g_autofree char *below = g_strconcat(address, "//*", NULL);
    return match_for_change(show, below, error);
}

static bool vet_reset(void *owner, const Event *event, GError **error)
{
    g_autoptr(GPtrArray) params = match_for_reset(owner, event->value->text, error);
    return params != NULL;
}

static void reset(void *owner, const Event *event)
{
    g_autoptr(GPtrArray) params = match_for_reset(owner, event->value->text, NULL);
    FOR_EACH_PARAM (param, params) {
        if (!(param->spec.flags & PARAM_READ_ONLY))
            param_reset(param);
    }
}

void dispatch_init(Show *show)
{
    static const ParamSpec RESET = {
        "/reset",
        PARAM_TEXT,
        PARAM_ACTION,
        .vet = vet_reset,
        .act = reset,
        .help = "Return an address, a pattern or a branch to its default or its palette"};
    registry_declare(show->registry, "", &RESET, show);
}

static bool apply(Show *show, Param *param, const Command *command, Route route, GError **error)
{
    const ParamSpec *spec = &param->spec;
    if (spec->flags & PARAM_READ_ONLY)
        return error_set(error, "this is read only");
    // A fader on /text/* must not name a font "0.5", nor one on /audio/* open an input.
    bool takes_text = spec->type == PARAM_TEXT || spec->type == PARAM_TEXTS;
    bool has_text = command->args->len > 0 && command_arg(command, 0)->text;
    if (takes_text && !has_text && address_is_pattern(route.address))
        return error_set(error, "expected text");
    g_auto(Value) value = {0};
    if (!coerce_args(param, command, route.normalised, &value, error))
        return false;
    if ((spec->flags & PARAM_MAY_BE_PATH) && command->is_remote && strpbrk(value.text, "/\\:"))
        return error_set(error, "name a file in the show's folders, not a path");
    if (spec->type == PARAM_TRIGGER && value.number[0] == 0)
        return true;
    Event event = {.value = &value, .file = command->file, .at = show_moment(show)};
    if (spec->vet && !spec->vet(param->owner, &event, error))
        return false;

    if (!route.glides || !param_is_continuous(param) || event.at.instant)
        return schedule_change(show, param, &event, error);
    Fade glide = fade_from(param, show->now, show->now, show->now + GLIDE_SECONDS);
    param_take(param, &event);
    param->fade = glide;
    return true;
}

bool dispatch_command(Show *show, const Command *command, GError **error)
{
    Route route = address_route(command->address);
    g_autoptr(GPtrArray) params = match_for_change(show, route.address, error);
    if (!params)
        return false;
    // A pattern sets what it can, and fails only if it can set nothing.
    bool applied = false;
    g_autoptr(GError) cause = NULL;
    FOR_EACH_PARAM (param, params)
        applied |= apply(show, param, command, route, cause ? NULL : &cause);
    if (!applied) {
        if (!command->file) // or the cause names the file
            g_prefix_error(&cause, "%s: ", command->address);
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    show_settle(show, show_moment(show));
    schedule_advance(show, show->now);
    return true;
}

bool dispatch_query(const Show *show, const char *address, GPtrArray *answers, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(address, -1);
    Route route = address_route(lower);
    g_autoptr(GPtrArray) params = registry_match(show->registry, route.address, error);
    if (!params)
        return false;
    FOR_EACH_PARAM (param, params) {
        if (param->spec.flags & PARAM_ACTION)
            return error_set(error, "%s is an action, and has no value", param->spec.address);
        g_ptr_array_add(answers, coerce_to_command(param, route.normalised));
    }
    return true;
}

Command *dispatch_parse(const Show *show, const char *assignment, GError **error)
{
    size_t length = strcspn(assignment, "=");
    g_autofree char *address =
        g_strdup_printf("%s%.*s", *assignment == '/' ? "" : "/", (int)length, assignment);
    g_autoptr(Command) command = command_new(g_strchomp(address));
    g_autoptr(GPtrArray) params =
        registry_match(show->registry, address_route(command->address).address, error);
    if (!params)
        return NULL;
    if (assignment[length])
        coerce_add_typed(params->pdata[0], assignment + length + 1, command);
    return g_steal_pointer(&command);
}
