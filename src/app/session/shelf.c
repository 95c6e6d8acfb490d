#include "app/session/shelf.h"

#include "base/file.h"
#include "base/json_tree.h"
#include "base/path.h"
#include "show/patch_json.h"
#include "show/schedule.h"
#include "show/strays.h"

#include <string.h>

static const char SUBJECT[] = "the loaded patch";

typedef struct {
    char *name, *loaded_path;
    Patch *patch;
} Save;

static void save_free(void *data)
{
    Save *save = data;
    g_free(save->name);
    g_free(save->loaded_path);
    patch_free(save->patch);
    g_free(save);
}

static const char *loaded_path(const Shelf *shelf)
{
    return shelf->loaded ? shelf->loaded->path : NULL;
}

// `file` may be NULL.
static void set_loaded(Shelf *shelf, Json *file)
{
    g_autoptr(Json) replaced = shelf->loaded;
    shelf->loaded = file ? json_ref(file) : NULL;
    g_autofree char *name = file ? patch_name_of(file->path) : g_strdup("");
    param_follow_text(shelf->params[SHELF_CURRENT], name);
}

static void keep_strays(Shelf *shelf, const Patch *had)
{
    cJSON_Delete(shelf->strays);
    shelf->strays = strays_sort_out(shelf->show, had);
}

// Puts `settings` into the show, keeping what was there for an undo.
static void replace(Shelf *shelf, const Patch *settings, Json *file, Moment at)
{
    g_autoptr(Patch) last_undo = shelf->undo;
    g_autoptr(Json) last_before = shelf->before;
    shelf->undo = patch_capture(shelf->show, shelf->strays);
    shelf->before = g_steal_pointer(&shelf->loaded);
    set_loaded(shelf, file);

    double fade = tempo_seconds(&shelf->show->tempo, param_number(shelf->params[SHELF_FADE]));
    patch_apply(shelf->show, settings, NULL, at, fade);
    show_settle(shelf->show, at);
    keep_strays(shelf, settings);
}

static bool vet_load(void *owner, const Event *event, GError **error)
{
    g_autoptr(Patch) patch = patch_from_json(((Shelf *)owner)->show, event->file, error);
    return patch != NULL;
}

static void load(void *owner, const Event *event)
{
    Shelf *shelf = owner;
    // Read again, since the looks may have changed while this waited for the beat.
    g_autoptr(GError) error = NULL;
    g_autoptr(Patch) patch = patch_from_json(shelf->show, event->file, &error);
    if (!patch) {
        report_mishap(shelf->show->report, error->message);
        return;
    }
    patch_report(patch, shelf->show->report);
    replace(shelf, patch, event->file, event->at);
}

static bool vet_undo(void *owner, const Event *event G_GNUC_UNUSED, GError **error)
{
    return ((Shelf *)owner)->undo || error_set(error, "no patch has been loaded");
}

static void undo(void *owner, const Event *event)
{
    Shelf *shelf = owner;
    replace(shelf, shelf->undo, shelf->before, event->at);
}

static bool check_save_name(const char *name, GError **error)
{
    return !*name || file_check_name(name, error);
}

static void save(void *owner, const Event *event)
{
    Shelf *shelf = owner;
    if (!shelf->may_save)
        return;
    Save request = {g_strdup(event->value->text), g_strdup(loaded_path(shelf)),
                    patch_capture(shelf->show, shelf->strays)};
    g_queue_push_tail(&shelf->saves, g_memdup2(&request, sizeof request));
}

static bool vet_save(void *owner, const Event *event G_GNUC_UNUSED, GError **error)
{
    enum { SAVE_LIMIT = 8 };
    return ((Shelf *)owner)->saves.length < SAVE_LIMIT ||
           error_set(error, "the bundle is over the limit of %d saves", SAVE_LIMIT);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [SHELF_LOAD] = {"/patch/load", PARAM_TEXT, PARAM_ACTION | PARAM_ON_BEAT, .vet = vet_load,
        .act = load, .help = "Load NAME.json from the patches folder"},
    [SHELF_SAVE] = {"/patch/save", PARAM_TEXT, PARAM_ACTION, .check = check_save_name,
        .vet = vet_save, .act = save,
        .help = "Save as NAME.json in the patches folder; empty means the loaded patch"},
    [SHELF_UNDO] = {"/patch/undo", PARAM_TRIGGER, PARAM_ON_BEAT, .vet = vet_undo, .act = undo,
        .help = "Return to the state before the last load"},
    [SHELF_FADE] = {"/patch/fade", PARAM_FLOAT, PARAM_FIXED, 0, 128,
        .help = "Beats over which a loaded patch morphs in"},
    [SHELF_CURRENT] = {"/status/patch", PARAM_TEXT, PARAM_READ_ONLY, .help = "The loaded patch"},
};
// clang-format on

void shelf_init(Shelf *shelf, Show *show, GMutex *show_lock, const Folders *folders)
{
    *shelf = (Shelf){.show = show, .show_lock = show_lock, .folders = folders};
    shelf->strays = cJSON_CreateObject();
    registry_declare_table(show->registry, "", PARAMS, SHELF_PARAMS, shelf, shelf->params);
}

void shelf_clear(Shelf *shelf)
{
    g_clear_pointer(&shelf->loaded, json_unref);
    g_clear_pointer(&shelf->before, json_unref);
    cJSON_Delete(shelf->strays);
    g_clear_pointer(&shelf->undo, patch_free);
    g_queue_clear_full(&shelf->saves, save_free);
    g_clear_pointer(&shelf->watch, watch_free);
    g_free(shelf->watched);
    g_free(shelf->problem);
}

bool shelf_install_look(Shelf *shelf, Look *look, GError **error)
{
    g_autoptr(Patch) had = patch_capture(shelf->show, shelf->strays);
    if (!show_install_look(shelf->show, look, true, error))
        return false;
    keep_strays(shelf, had);
    return true;
}

void shelf_contents_clear(ShelfContents *contents)
{
    g_clear_pointer(&contents->settings, patch_free);
    g_clear_pointer(&contents->undo, patch_free);
    g_clear_pointer(&contents->loaded, json_unref);
    g_clear_pointer(&contents->before, json_unref);
}

static Patch *copy_patch(const Patch *patch)
{
    Patch *copy = patch_new();
    FOR_EACH_PARAM (setting, patch->values->params)
        registry_add_copy(copy->values, setting->spec.address, setting);
    json_tree_fill(copy->unknown, patch->unknown);
    return copy;
}

ShelfContents shelf_copy(const Shelf *shelf)
{
    return (ShelfContents){.settings = patch_capture(shelf->show, shelf->strays),
                           .undo = shelf->undo ? copy_patch(shelf->undo) : NULL,
                           .loaded = shelf->loaded ? json_ref(shelf->loaded) : NULL,
                           .before = shelf->before ? json_ref(shelf->before) : NULL};
}

void shelf_restore(Shelf *shelf, ShelfContents *contents)
{
    replace(shelf, contents->settings, contents->loaded, show_moment(shelf->show));
    g_autoptr(Patch) replaced_undo = shelf->undo;
    g_autoptr(Json) replaced_before = shelf->before;
    shelf->undo = g_steal_pointer(&contents->undo);
    shelf->before = g_steal_pointer(&contents->before);
}

// Run from the source tree, the shipped folder is the user's own.
static bool is_shipped(const char *path, char *const *folders)
{
    return path_is_inside(path, folders[1]) && !path_is_inside(path, folders[0]);
}

static char *path_for(const Shelf *shelf, const Save *request)
{
    char *const *folders = shelf->folders->patches;
    g_autofree char *name = g_strdup(request->name);
    if (!*name && request->loaded_path && !is_shipped(request->loaded_path, folders))
        return g_strdup(request->loaded_path);
    if (!*name) {
        g_autoptr(GDateTime) now = g_date_time_new_now_local();
        g_free(name);
        name = request->loaded_path ? patch_name_of(request->loaded_path)
                                    : g_date_time_format(now, "set-%Y%m%d-%H%M%S");
    }
    g_autofree char *file = folders_file_name(name, ".json", NULL);
    return g_build_filename(folders[0], file, NULL);
}

static bool write_keeping_last(const char *path, const char *text, GError **error)
{
    g_autofree char *last = NULL;
    size_t size = 0;
    g_autofree char *backup = g_strconcat(path, ".bak", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        (!g_file_get_contents(path, &last, &size, error) ||
         (strcmp(last, text) != 0 && !file_write(backup, last, size, error))))
        return false;
    return file_write(path, text, strlen(text), error);
}

static void write_save(Shelf *shelf, const Save *request)
{
    g_autofree char *path = path_for(shelf, request);
    g_autofree char *text = patch_to_text(request->patch);
    g_autoptr(GError) error = NULL;
    g_autoptr(Json) json = json_parse(text, path, 1, &error);
    if (json && strlen(text) > PATCH_FILE_LIMIT) // it could never be opened
        error_format(&error, "it is over the limit of %d KB", PATCH_FILE_LIMIT / 1024);
    if (error || !write_keeping_last(path, text, &error)) {
        g_prefix_error(&error, "%s was not saved: ", path);
        report_mishap(shelf->show->report, error->message);
        return;
    }
    report_say("Saved %s", path);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(shelf->show_lock);
    set_loaded(shelf, json);
}

void shelf_write_saves(Shelf *shelf)
{
    for (Save *request; (request = g_queue_pop_head(&shelf->saves)); save_free(request))
        write_save(shelf, request);
}

// Changes only what differs between the loaded file and `edited`, so that live tweaks survive.
static bool apply_edit(Shelf *shelf, Json *edited, GError **error)
{
    Show *show = shelf->show;
    g_autoptr(Patch) patch = patch_from_json(show, edited, error);
    if (!patch)
        return false;
    // Read against the looks as they are now, which the old text may no longer suit.
    g_autoptr(Patch) before = patch_salvage(show, shelf->loaded->root);
    patch_report(patch, show->report);
    recorder_note_edit(shelf->recorder, shelf->loaded, edited);
    patch_apply(show, patch, before, show_moment(show), 0);
    show_settle(show, show_moment(show));

    if (before)
        json_tree_subtract(shelf->strays, before->unknown);
    json_tree_fill(patch->unknown, shelf->strays);
    keep_strays(shelf, patch);
    set_loaded(shelf, edited);
    return true;
}

static bool read_watched(Shelf *shelf, double time, GError **error)
{
    g_autoptr(Json) json = json_read(shelf->watched, PATCH_FILE_LIMIT, error);
    if (!json)
        return false;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(shelf->show_lock);
    schedule_advance(shelf->show, time);
    bool is_edit = g_strcmp0(loaded_path(shelf), json->path) == 0 &&
                   strcmp(shelf->loaded->text, json->text) != 0;
    return !is_edit || apply_edit(shelf, json, error);
}

void shelf_poll(Shelf *shelf, double time)
{
    g_mutex_lock(shelf->show_lock);
    g_autofree char *path = g_strdup(loaded_path(shelf));
    g_mutex_unlock(shelf->show_lock);
    if (g_strcmp0(path, shelf->watched) == 0 && (!path || !watch_changed(shelf->watch))) {
        report_problem(shelf->show->report, SUBJECT, shelf->problem);
        return;
    }
    g_clear_pointer(&shelf->watch, watch_free);
    g_clear_pointer(&shelf->problem, g_free);
    g_free(shelf->watched);
    shelf->watched = g_steal_pointer(&path);
    if (!shelf->watched)
        return;
    shelf->watch = watch_new();
    watch_add(shelf->watch, shelf->watched);
    g_autoptr(GError) error = NULL;
    if (!read_watched(shelf, time, &error))
        shelf->problem = g_strdup(error->message);
}
