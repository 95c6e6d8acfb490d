#include "app/shelf.h"

#include "base/file.h"
#include "show/patch_json.h"
#include "show/schedule.h"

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

static void loaded_clear(Loaded *loaded)
{
    g_clear_pointer(&loaded->path, g_free);
    g_clear_pointer(&loaded->patch, patch_free);
}

static void set_loaded(Shelf *shelf, Loaded loaded)
{
    loaded_clear(&shelf->loaded);
    shelf->loaded = loaded;
    g_autofree char *name = loaded.path ? patch_name_of(loaded.path) : g_strdup("");
    param_follow_text(shelf->params[SHELF_CURRENT], name);
}

// Puts `settings` into the show, keeping what was there for an undo.
static void replace(Shelf *shelf, const Patch *settings, Loaded loaded, Moment at)
{
    g_autoptr(Patch) replaced = shelf->undo;
    shelf->undo = patch_capture(shelf->show, NULL);
    double fade = tempo_seconds(&shelf->show->tempo, param_number(shelf->params[SHELF_FADE]));
    patch_apply(shelf->show, settings, NULL, at, fade);

    loaded_clear(&shelf->before);
    shelf->before = shelf->loaded;
    shelf->loaded = (Loaded){0};
    set_loaded(shelf, loaded);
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
    Patch *patch = patch_from_json(shelf->show, event->file, &error);
    if (patch)
        replace(shelf, patch, (Loaded){g_strdup(event->file->path), patch}, event->at);
    else
        report_mishap(shelf->show->report, error->message);
}

static bool vet_undo(void *owner, const Event *event G_GNUC_UNUSED, GError **error)
{
    return ((Shelf *)owner)->undo || error_set(error, "no patch has been loaded");
}

static void undo(void *owner, const Event *event)
{
    Shelf *shelf = owner;
    Loaded before = shelf->before;
    shelf->before = (Loaded){0};
    replace(shelf, shelf->undo, before, event->at);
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
    Save request = {g_strdup(event->value->text), g_strdup(shelf->loaded.path),
                    patch_capture(shelf->show, shelf->loaded.patch)};
    g_queue_push_tail(&shelf->saves, g_memdup2(&request, sizeof request));
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [SHELF_LOAD] = {"/patch/load", PARAM_TEXT, PARAM_ACTION | PARAM_ON_BEAT, .vet = vet_load,
        .act = load, .help = "Load NAME.json from the patches folder"},
    [SHELF_SAVE] = {"/patch/save", PARAM_TEXT, PARAM_ACTION, .check = check_save_name, .act = save,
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
    registry_declare_table(show->registry, "", PARAMS, SHELF_PARAMS, shelf, shelf->params);
}

void shelf_clear(Shelf *shelf)
{
    loaded_clear(&shelf->loaded);
    loaded_clear(&shelf->before);
    g_clear_pointer(&shelf->undo, patch_free);
    g_queue_clear_full(&shelf->saves, save_free);
    g_clear_pointer(&shelf->watch, watch_free);
    g_free(shelf->watched);
    g_free(shelf->problem);
}

static char *path_for(const Shelf *shelf, const Save *request)
{
    char *const *folders = shelf->folders->patches;
    g_autofree char *name = g_strdup(request->name);
    if (!*name && request->loaded_path && !g_str_has_prefix(request->loaded_path, folders[1]))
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
    if (!write_keeping_last(path, text, &error)) {
        g_prefix_error(&error, "%s was not saved: ", path);
        report_mishap(shelf->show->report, error->message);
        return;
    }
    report_say("Saved %s", path);
    // Later edits are measured against the file as it reads, with its numbers rounded.
    g_autoptr(Json) json = json_parse(text, path, 1, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(shelf->show_lock);
    Patch *patch = json ? patch_from_json(shelf->show, json, NULL) : NULL;
    if (patch)
        set_loaded(shelf, (Loaded){g_steal_pointer(&path), patch});
}

void shelf_write_saves(Shelf *shelf)
{
    for (Save *request; (request = g_queue_pop_head(&shelf->saves)); save_free(request))
        write_save(shelf, request);
}

static bool apply_edit(Shelf *shelf, double time, GError **error)
{
    g_autoptr(Json) json = json_read(shelf->watched, PATCH_FILE_LIMIT, error);
    if (!json)
        return false;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(shelf->show_lock);
    Show *show = shelf->show;
    schedule_advance(show, time);
    if (g_strcmp0(shelf->loaded.path, shelf->watched) != 0)
        return true;
    Patch *patch = patch_from_json(show, json, error);
    if (!patch)
        return false;
    patch_apply(show, patch, shelf->loaded.patch, show_moment(show), 0);
    show_settle(show, show_moment(show));
    set_loaded(shelf, (Loaded){g_strdup(shelf->watched), patch});
    return true;
}

void shelf_poll(Shelf *shelf, double time)
{
    g_mutex_lock(shelf->show_lock);
    g_autofree char *path = g_strdup(shelf->loaded.path);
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
    if (!apply_edit(shelf, time, &error))
        shelf->problem = g_strdup(error->message);
}
