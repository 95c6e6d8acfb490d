#include "app/session/session_params.h"

#include "base/file.h"
#include "show/dispatch.h"

enum { SNAPSHOTS_WAITING = 8, ANSWERED_LIMIT = 200000 };

static bool vet_get(void *owner, const Event *event, GError **error)
{
    if (((Session *)owner)->answered >= ANSWERED_LIMIT)
        return error_set(error, "the answers are at the limit of %d values", ANSWERED_LIMIT);
    g_autoptr(GPtrArray) answers = commands_new();
    return dispatch_query(((Session *)owner)->show, event->value->text, answers, error);
}

void session_refresh_status(Session *session)
{
    const Show *show = session->show;
    g_autofree char *error = report_current(session->report);
    param_follow_text(session->params[STATUS_ERROR], error);
    param_follow_number(session->params[STATUS_BEAT], tempo_mark(&show->tempo, show->now).beat);
    param_follow(session->params[STATUS_WORDS], &(Value){.texts = show->walk.list});
}

static void get(void *owner, const Event *event)
{
    Session *session = owner;
    session_refresh_status(session);
    g_autoptr(GPtrArray) answers = commands_new();
    dispatch_query(session->show, event->value->text, answers, NULL);
    for (unsigned i = 0; i < answers->len; i++)
        session->answered += ((Command *)answers->pdata[i])->args->len;
    if (session->answers)
        g_ptr_array_extend_and_steal(session->answers, g_steal_pointer(&answers));
}

static bool vet_snapshot(void *owner, const Event *event G_GNUC_UNUSED, GError **error)
{
    const Session *session = owner;
    return !session->is_live || session->snapshots.length < SNAPSHOTS_WAITING ||
           error_set(error, "%d snapshots are waiting already", SNAPSHOTS_WAITING);
}

static void snapshot(void *owner, const Event *event)
{
    Session *session = owner;
    if (session->is_live)
        g_queue_push_tail(&session->snapshots, g_strdup(event->value->text));
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [SESSION_GET] = {"/get", PARAM_TEXT, PARAM_ACTION, .vet = vet_get, .act = get,
        .help = "Answer the sender with the value at an address or a pattern"},
    [SESSION_SNAPSHOT] = {"/snapshot", PARAM_TEXT, PARAM_ACTION, .check = file_check_name,
        .vet = vet_snapshot, .act = snapshot, .help = "Write the picture to snapshots/NAME.png"},
    [SESSION_AUDIO_DEVICE] = {"/audio/device", PARAM_TEXT,
        .help = "The input to listen to: a name or part of one, default, or empty for none"},
    [STATUS_ERROR] = {"/status/error", PARAM_TEXT, PARAM_READ_ONLY,
        .help = "What is wrong, or empty"},
    [STATUS_FPS] = {"/status/fps", PARAM_FLOAT, PARAM_READ_ONLY, 0, 1000,
        .help = "Frames in the last second"},
    [STATUS_BEAT] = {"/status/beat", PARAM_FLOAT, PARAM_READ_ONLY, 0, 1e9,
        .help = "Beats since the start or the last resync"},
    [STATUS_WORDS] = {"/status/words", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "The list that is being walked: /words, or else the look's own"},
    [STATUS_PATCHES] = {"/status/patches", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "The patches, in the order of /patch/next"},
    [STATUS_ERROR_SOURCE] = {"/status/error_source", PARAM_TEXT, PARAM_READ_ONLY,
        .help = "The line that /status/error points at, or empty"},
    [STATUS_DISPLAYS] = {"/status/displays", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "Each connected display as JSON: number, name, width, height, hertz and filled"},
    [STATUS_DISPLAY] = {"/status/display", PARAM_TEXT, PARAM_READ_ONLY,
        .help = "The name of the display that is filled, or was until it went; or empty"},
    [STATUS_FLASH_LIMITING] = {"/status/flash_limiting", PARAM_BOOL, PARAM_READ_ONLY,
        .help = "Whether the flash limiter is softening the picture"},
};
// clang-format on

void session_declare_params(Session *session)
{
    registry_declare_table(session->show->registry, "", PARAMS, SESSION_PARAMS, session,
                           session->params);
}
