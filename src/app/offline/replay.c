#include "app/offline/replay.h"

#include "app/out/recording.h"
#include "app/session/checkpoint.h"
#include "app/session/hearing.h"
#include "show/dispatch.h"
#include "show/patch_json.h"
#include "show/schedule.h"
#include "show/script.h"

#include <string.h>

static const Command *command_at(const GArray *cues, unsigned index, const char *address)
{
    const Command *command = g_array_index(cues, Cue, index).command;
    return strcmp(command->address, address) == 0 ? command : NULL;
}

static const char *text_of(const Command *command, unsigned index)
{
    const char *text = index < command->args->len ? command_arg(command, index)->text : NULL;
    return text ? text : "";
}

static const cJSON *content_of(const Command *command)
{
    return command->file ? command->file->root : NULL;
}

static Look *look_named_by(const Session *session, const Command *command)
{
    const Holding *held = library_find(&session->show->library, text_of(command, 0));
    return held ? held->look : NULL;
}

// Each Look that the recording names, to the digest of its last version.
static GHashTable *list_looks(const Session *session, const GArray *cues)
{
    GHashTable *digests = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < cues->len; i++) {
        const Command *command = command_at(cues, i, RECORDING_LOOK);
        Look *look = command ? look_named_by(session, command) : NULL;
        if (look)
            g_hash_table_insert(digests, look, (void *)text_of(command, 1));
    }
    return digests;
}

// Playing, a look was not ready until it had compiled, and the stage was empty until then.
static bool restore(Session *session, const GArray *cues, const cJSON *state, GError **error)
{
    Show *show = session->show;
    Look *first = show->stage.front.look ? show->stage.front.look->look : NULL;
    if (first)
        show_install_look(show, first, false, NULL);
    g_autoptr(GHashTable) digests = list_looks(session, cues);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, digests);
    for (void *key, *digest; g_hash_table_iter_next(&iter, &key, &digest);) {
        Look *look = key;
        show_install_look(show, look, false, NULL);
        if (strcmp(look->digest, digest) != 0)
            report_say("The look %s has changed since it was recorded", look->name);
    }
    if (!checkpoint_restore(session, state, 0, CHECKPOINT_SHOW | CHECKPOINT_ROOM, error))
        return false;
    return !first || g_hash_table_contains(digests, first) ||
           show_install_look(show, first, true, error);
}

void replay_trim(char *text)
{
    char *last = strrchr(text, '\n');
    if (!last || !last[1] || !g_strstr_len(text, (gssize)strcspn(text, "\n"), RECORDING_BEGIN))
        return;
    g_autoptr(GArray) cues = script_parse(last + 1, "", NULL);
    if (!cues) {
        report_say("The recording's last line was cut off, and is left out");
        *last = '\0';
    }
}

bool replay_begin(Replay *replay, Session *session, const GArray *cues, GError **error)
{
    const Command *begin = cues->len > 0 ? command_at(cues, 0, RECORDING_BEGIN) : NULL;
    *replay = (Replay){.session = session, .is_recording = begin != NULL};
    if (!begin)
        return true;
    for (unsigned i = 0; i < cues->len; i++)
        replay->has_heard |= command_at(cues, i, RECORDING_HEARD) != NULL;
    return restore(session, cues, content_of(begin), error);
}

void replay_hear(const Replay *replay, const AudioFeatures *features)
{
    g_autoptr(GPtrArray) commands = hearing_commands(features);
    for (unsigned i = commands->len; replay->has_heard && i-- > 0;) {
        if (!recording_omits(commands->pdata[i]))
            g_ptr_array_remove_index(commands, i);
    }
    session_run(replay->session, features->time, commands, NULL);
}

static bool ready_look(Session *session, double time, const Command *command, GError **error)
{
    Look *look = look_named_by(session, command);
    return !look || session_install(session, time, look, error);
}

static bool edit_patch(Session *session, double time, const Command *command, GError **error)
{
    Show *show = session->show;
    schedule_advance(show, time);
    const cJSON *was = cJSON_GetObjectItem(content_of(command), "before");
    const cJSON *is = cJSON_GetObjectItem(content_of(command), "after");
    if (!cJSON_IsObject(was) || !cJSON_IsObject(is))
        return error_set(error, "an edit needs the patch \"before\" and \"after\"");
    g_autoptr(Patch) before = patch_salvage(show, was);
    g_autoptr(Patch) after = patch_salvage(show, is);
    if (!after)
        return error_set(error, "the edited patch cannot be read");
    patch_apply(show, after, before, show_moment(show), 0);
    show_settle(show, show_moment(show));
    return true;
}

static bool hear(Session *session, double time, const Command *command, GError **error)
{
    if (command->args->len != RECORDING_FEATURES)
        return error_set(error, "expected four numbers: level, low, mid and high");
    g_autoptr(GPtrArray) commands = commands_new();
    for (unsigned i = 0; i < RECORDING_FEATURES; i++)
        g_ptr_array_add(commands,
                        command_new_number(recording_feature(i), command_arg(command, i)->number));
    session_run(session, time, commands, NULL);
    return true;
}

// A look that was edited during the gig, or since, may have lost a parameter that was played.
static bool is_for_a_look(const Session *session, const Command *command)
{
    g_auto(GStrv) parts = g_strsplit(dispatch_target(command), "/", 3);
    return g_strv_length(parts) == 3 &&
           (library_find(&session->show->library, parts[1]) ||
            inserts_find_input(&session->show->inserts, dispatch_target(command),
                               &(const char *){NULL}) >= 0);
}

bool replay_apply(const Replay *replay, double time, Command *command, GError **error)
{
    Session *session = replay->session;
    static const struct {
        const char *address;
        bool (*apply)(Session *, double, const Command *, GError **);
    } LINES[] = {
        {RECORDING_HEARD, hear}, {RECORDING_LOOK, ready_look}, {RECORDING_EDIT, edit_patch},
        {RECORDING_BEGIN, NULL}, {RECORDING_END, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        if (strcmp(command->address, LINES[i].address) == 0)
            return !LINES[i].apply || LINES[i].apply(session, time, command, error);
    }
    if (!replay->is_recording || !is_for_a_look(session, command))
        return session_apply(session, time, command, error);
    g_autoptr(GError) cause = NULL;
    if (!session_apply(session, time, command, &cause))
        report_mishap(session->report, cause->message);
    return true;
}
