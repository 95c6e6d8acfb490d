#include "app/session/checkpoint.h"

#include "base/json_tree.h"
#include "param/coerce.h"
#include "show/patch_json.h"

#include <math.h>

enum { CHECKPOINT_VERSION = 1 };

// What is copied under the lock, to be put into words without it.
typedef struct {
    ShelfContents shelf;
    Registry *desk, *room;
    Footing place;
    Phase grid;
    bool is_stopped;
} Copy;

static bool is_heard(const Show *show, const Param *param)
{
    return param->owner == &show->audio;
}

// Which part of the state a parameter that no patch holds is in; or 0.
static CheckpointScope scope_of(const Show *show, const Param *param)
{
    ParamFlags flags = param->spec.flags;
    if ((flags & (PARAM_SAVED | PARAM_ACTION | PARAM_READ_ONLY)) || is_heard(show, param))
        return 0;
    bool is_rooms = (flags & PARAM_VENUE) || g_str_has_prefix(param->spec.address, "/output/");
    return is_rooms ? CHECKPOINT_ROOM : CHECKPOINT_DESK;
}

static Copy copy_show(Session *session)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    const Show *show = session->show;
    Copy copy = {.shelf = shelf_copy(&session->shelf),
                 .desk = registry_new(),
                 .room = registry_new(),
                 .place = walk_footing(&show->walk),
                 .grid = show->tempo.grid,
                 .is_stopped = show->tempo.stopped};
    FOR_EACH_PARAM (param, show->registry->params) {
        CheckpointScope scope = param->is_set ? scope_of(show, param) : 0;
        if (scope)
            registry_add_copy(scope == CHECKPOINT_ROOM ? copy.room : copy.desk, param->spec.address,
                              param);
    }
    return copy;
}

static void add_values(cJSON *state, const char *key, const Registry *values)
{
    cJSON *object = cJSON_AddObjectToObject(state, key);
    FOR_EACH_PARAM (param, values->params)
        cJSON_AddItemToObject(object, param->spec.address, coerce_to_json(param, &param->value));
}

static void add_patch(cJSON *state, const char *key, const Patch *patch)
{
    if (!patch)
        return;
    cJSON *tree = cJSON_AddObjectToObject(state, key);
    FOR_EACH_PARAM (setting, patch->values->params)
        patch_put_setting(tree, setting);
    json_tree_fill(tree, patch->unknown);
}

// With its text, so that an edit made while nothing was playing is still seen as one.
static void add_file(cJSON *state, const char *key, const Json *file)
{
    if (!file)
        return;
    g_autofree char *path = g_canonicalize_filename(file->path, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL); // a path need not be UTF-8
    cJSON *object = cJSON_AddObjectToObject(state, key);
    cJSON_AddStringToObject(object, "uri", uri);
    cJSON_AddStringToObject(object, "text", file->text);
}

// As text, since JSON is printed with no more digits than a float has.
static void add_exactly(cJSON *object, const char *key, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    cJSON_AddStringToObject(object, key, g_ascii_dtostr(digits, sizeof digits, number));
}

cJSON *checkpoint_capture(Session *session, double epoch)
{
    Copy copy = copy_show(session);
    cJSON *state = cJSON_CreateObject();
    cJSON_AddNumberToObject(state, "version", CHECKPOINT_VERSION);
    add_patch(state, "settings", copy.shelf.settings);
    add_file(state, "loaded", copy.shelf.loaded);
    add_patch(state, "undo", copy.shelf.undo);
    add_file(state, "before", copy.shelf.before);
    add_values(state, "desk", copy.desk);
    add_values(state, "room", copy.room);

    cJSON *place = cJSON_AddObjectToObject(state, "place");
    cJSON_AddNumberToObject(place, "index", copy.place.index);
    cJSON_AddBoolToObject(place, "word_was_sent", copy.place.word_was_sent);
    cJSON_AddStringToObject(place, "palette", copy.place.palette.text);
    cJSON_AddNumberToObject(place, "set_list", session->fetcher.last_place);

    cJSON *beat = cJSON_AddObjectToObject(state, "beat");
    add_exactly(beat, "number", copy.grid.value);
    add_exactly(beat, "at", epoch + copy.grid.time);
    cJSON_AddBoolToObject(beat, "is_stopped", copy.is_stopped);

    shelf_contents_clear(&copy.shelf);
    registry_free(copy.desk);
    registry_free(copy.room);
    value_clear(&copy.place.palette);
    return state;
}

static int int_at(const cJSON *object, const char *key)
{
    const cJSON *node = cJSON_GetObjectItem(object, key);
    return cJSON_IsNumber(node) ? node->valueint : 0;
}

static double exactly_at(const cJSON *object, const char *key)
{
    static const double FARTHEST = 1e12;
    double number = g_ascii_strtod(json_text_at(object, key, ""), NULL);
    return fabs(number) < FARTHEST ? number : 0;
}

static void restore_values(Show *show, const cJSON *object, CheckpointScope scope)
{
    for (const cJSON *node = cJSON_IsObject(object) ? object->child : NULL; node;
         node = node->next) {
        Param *param = registry_find(show->registry, node->string);
        g_auto(Value) value = {0};
        if (param && scope_of(show, param) == scope && coerce_json(param, node, &value, NULL))
            param_set(param, &value);
    }
}

static Patch *read_patch(Show *show, const cJSON *tree)
{
    return cJSON_IsObject(tree) ? patch_salvage(show, tree) : NULL;
}

static Json *read_file(const cJSON *object)
{
    g_autofree char *path = g_filename_from_uri(json_text_at(object, "uri", ""), NULL, NULL);
    return path ? json_parse(json_text_at(object, "text", ""), path, 1, NULL) : NULL;
}

static bool restore_patch(Session *session, const cJSON *state, GError **error)
{
    Show *show = session->show;
    g_auto(ShelfContents) contents = {
        .settings = read_patch(show, cJSON_GetObjectItem(state, "settings")),
        .undo = read_patch(show, cJSON_GetObjectItem(state, "undo")),
        .loaded = read_file(cJSON_GetObjectItem(state, "loaded")),
        .before = read_file(cJSON_GetObjectItem(state, "before")),
    };
    if (!contents.settings)
        return error_set(error, "its settings cannot be read");
    const cJSON *place = cJSON_GetObjectItem(state, "place");
    if (contents.loaded)
        fetcher_go_on_from(&session->fetcher, contents.loaded->path, int_at(place, "set_list"));
    patch_report(contents.settings, session->report);
    shelf_restore(&session->shelf, &contents);

    g_auto(Value) palette = value_of_text(json_text_at(place, "palette", ""));
    walk_go_to(&show->walk, &(Footing){.index = int_at(place, "index"),
                                       .word_was_sent = cJSON_IsTrue(
                                           cJSON_GetObjectItem(place, "word_was_sent")),
                                       .palette = palette});
    return true;
}

bool checkpoint_restore(Session *session, const cJSON *state, double epoch, CheckpointScope scope,
                        GError **error)
{
    Show *show = session->show;
    if (int_at(state, "version") != CHECKPOINT_VERSION)
        return error_set(error, "it is in format version %d, and this Halation reads version %d",
                         int_at(state, "version"), CHECKPOINT_VERSION);
    if ((scope & CHECKPOINT_PATCH) && !restore_patch(session, state, error))
        return false;
    if (scope & CHECKPOINT_ROOM)
        restore_values(show, cJSON_GetObjectItem(state, "room"), CHECKPOINT_ROOM);
    if (scope & CHECKPOINT_DESK) {
        restore_values(show, cJSON_GetObjectItem(state, "desk"), CHECKPOINT_DESK);
        const cJSON *beat = cJSON_GetObjectItem(state, "beat");
        tempo_go_on(&show->tempo, exactly_at(beat, "at") - epoch, exactly_at(beat, "number"),
                    cJSON_IsTrue(cJSON_GetObjectItem(beat, "is_stopped")));
    }
    show_settle(show, show_moment(show));
    return true;
}
