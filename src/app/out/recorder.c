#include "app/out/recorder.h"

#include "app/out/journal.h"
#include "app/out/recording.h"
#include "show/dispatch.h"
#include "show/script.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

static const char SUBJECT[] = "the recording";
enum { WAKE_MICROSECONDS = 20000 };

// These belong to the room and its controllers, or only touch files. The few that follow them do
// change the picture wherever it is shown.
static const char *const UNRECORDED[] = {"/access",   "/audio/device", "/bindings", "/get",
                                         "/learn",    "/midi",         "/output",   "/patch/save",
                                         "/snapshot", "/sync",         NULL};
static const char *const RECORDED[] = {"/output/fade_in_sec", "/output/flash_limit",
                                       "/output/reduced_motion", "/output/transparent", NULL};

typedef struct {
    double at;
    Command *command;
    Json *before, *after; // of an edit
} Note;

struct Recorder {
    const Show *show;
    Journal *journal;
    GThread *thread;
    atomic_bool is_stopping;
    GMutex lock;
    GArray *notes;
    bool has_shown; // a look
};

static void note_clear(void *data)
{
    Note *note = data;
    command_unref(note->command);
    g_clear_pointer(&note->before, json_unref);
    g_clear_pointer(&note->after, json_unref);
}

static GArray *notes_new(void)
{
    GArray *notes = g_array_new(false, false, sizeof(Note));
    g_array_set_clear_func(notes, note_clear);
    return notes;
}

static bool is_recorded(const char *address)
{
    for (const char *const *branch = UNRECORDED; *branch; branch++) {
        const char *rest = address;
        if (strcmp(address, *branch) == 0 || address_strip(&rest, *branch))
            return g_strv_contains(RECORDED, address);
    }
    return true;
}

static void write_line(Recorder *recorder, double at, const Command *command, const cJSON *content)
{
    g_autofree char *line = script_line(at, command, content);
    journal_add(recorder->journal, line);
}

// A patch is written out, since its file may have changed by the time of the replay.
static void write_note(Recorder *recorder, const Note *note)
{
    const Json *file = note->command->file;
    g_autoptr(cJSON) edit = note->after ? cJSON_CreateObject() : NULL;
    if (edit) {
        cJSON_AddItemReferenceToObject(edit, "before", note->before->root);
        cJSON_AddItemReferenceToObject(edit, "after", note->after->root);
    }
    write_line(recorder, note->at, note->command, file ? file->root : edit);
}

// The one command for the first few of `notes`, if they are a hop of the audio; or NULL.
static Command *join_features(const Note *notes, unsigned count)
{
    g_autoptr(Command) heard = command_new(RECORDING_HEARD);
    for (unsigned i = 0; i < RECORDING_FEATURES; i++) {
        const Command *command = i < count ? notes[i].command : NULL;
        if (!command || notes[i].at != notes->at ||
            strcmp(command->address, recording_feature(i)) != 0 || command->args->len != 1 ||
            command_arg(command, 0)->text)
            return NULL;
        command_add_number(heard, round(command_arg(command, 0)->number * 1e5) / 1e5);
    }
    return g_steal_pointer(&heard);
}

static void write_notes(Recorder *recorder)
{
    g_mutex_lock(&recorder->lock);
    g_autoptr(GArray) notes = recorder->notes;
    recorder->notes = notes_new();
    g_mutex_unlock(&recorder->lock);

    for (unsigned i = 0; i < notes->len;) {
        const Note *note = &g_array_index(notes, Note, i);
        g_autoptr(Command) heard = join_features(note, notes->len - i);
        if (heard)
            write_line(recorder, note->at, heard, NULL);
        else
            write_note(recorder, note);
        i += heard ? RECORDING_FEATURES : 1;
    }
    g_autoptr(GError) error = NULL;
    journal_flush(recorder->journal, &error);
    report_problem(recorder->show->report, SUBJECT, error ? error->message : NULL);
}

static void *run(void *data)
{
    Recorder *recorder = data;
    for (; !recorder->is_stopping; g_usleep(WAKE_MICROSECONDS))
        write_notes(recorder);
    write_notes(recorder);
    return NULL;
}

static void keep_recorded(cJSON *values)
{
    for (cJSON *value = values->child, *next; value; value = next) {
        next = value->next;
        if (!is_recorded(value->string))
            cJSON_Delete(cJSON_DetachItemViaPointer(values, value));
    }
}

static void write_beginning(Recorder *recorder, cJSON *state)
{
    // A recording gets handed round, so it names no path or device of this machine.
    cJSON_DeleteItemFromObject(state, "loaded");
    cJSON_DeleteItemFromObject(state, "before");
    keep_recorded(cJSON_GetObjectItem(state, "desk"));
    keep_recorded(cJSON_GetObjectItem(state, "room"));
    g_autoptr(Command) begin = command_new(RECORDING_BEGIN);
    write_line(recorder, 0, begin, state);

    const Param *fade = recorder->show->master.params[OUTPUT_FADE_IN]; // a render starts with none
    g_autoptr(Command) fade_in = command_new_number(fade->spec.address, param_number(fade));
    write_line(recorder, 0, fade_in, NULL);
}

Recorder *recorder_start(const char *path, const Show *show, cJSON *state, GError **error)
{
    g_autoptr(cJSON) taken = state;
    Journal *journal = journal_open(path, error);
    if (!journal)
        return NULL;
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->show = show;
    recorder->journal = journal;
    recorder->notes = notes_new();
    g_mutex_init(&recorder->lock);
    write_beginning(recorder, taken);
    recorder->thread = g_thread_new("recorder", run, recorder);
    return recorder;
}

static void add_note(Recorder *recorder, Note note)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recorder->lock);
    g_array_append_val(recorder->notes, note);
}

void recorder_stop(Recorder *recorder, double time)
{
    if (!recorder)
        return;
    add_note(recorder, (Note){.at = time, .command = command_new(RECORDING_END)});
    recorder->is_stopping = true;
    g_thread_join(recorder->thread);
    g_autoptr(GError) error = NULL;
    if (!recorder->has_shown) // the program failed to start, and the name is free for the next try
        g_unlink(journal_path(recorder->journal));
    else if (journal_flush(recorder->journal, &error))
        report_say("Recorded %.1f seconds in %s", time, journal_path(recorder->journal));
    else
        report_say("the end of the recording is lost: %s", error->message);
    journal_close(recorder->journal);
    g_array_unref(recorder->notes);
    g_mutex_clear(&recorder->lock);
    g_free(recorder);
}

void recorder_note(Recorder *recorder, Command *command)
{
    if (recorder && is_recorded(dispatch_target(command)) && !recording_omits(command))
        add_note(recorder, (Note){.at = recorder->show->now, .command = command_ref(command)});
}

void recorder_note_look(Recorder *recorder, const Look *look)
{
    if (!recorder)
        return;
    recorder->has_shown = true;
    g_autoptr(Command) command = command_new_text(RECORDING_LOOK, look->name);
    command_add_text(command, look->digest);
    recorder_note(recorder, command);
}

void recorder_note_edit(Recorder *recorder, Json *before, Json *after)
{
    if (recorder)
        add_note(recorder, (Note){recorder->show->now, command_new(RECORDING_EDIT),
                                  json_ref(before), json_ref(after)});
}
