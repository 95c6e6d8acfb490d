#include "app/session/fetch.h"

#include "look/entry.h"
#include "param/coerce.h"
#include "show/dispatch.h"
#include "show/patch.h"

#include <string.h>

enum { BATCH_FILE_LIMIT = 8 }; // all are in memory at once
enum { NEXT, PREV, WORDS, PARAM_COUNT };

// clang-format off
static const ParamSpec PARAMS[] = {
    [NEXT] = {"/patch/next", PARAM_TRIGGER,
        .help = "Load the next patch of setlist.txt, or else of the patches folder"},
    [PREV] = {"/patch/prev", PARAM_TRIGGER, .help = "Load the patch before"},
    [WORDS] = {"/words/load", PARAM_TEXT, PARAM_ACTION,
        .help = "Take the list of words from NAME.txt in the patches folder"},
};
// clang-format on

void fetcher_init(Fetcher *fetcher, Registry *registry, const Folders *folders, Param *load)
{
    Param *params[PARAM_COUNT];
    registry_declare_table(registry, "", PARAMS, PARAM_COUNT, NULL, params);
    *fetcher = (Fetcher){folders,      load,          params[NEXT],
                         params[PREV], params[WORDS], .last_patch = g_strdup("")};
}

void fetcher_clear(Fetcher *fetcher)
{
    g_free(fetcher->last_patch);
}

void fetcher_go_on_from(Fetcher *fetcher, const char *path, int place)
{
    g_free(fetcher->last_patch);
    fetcher->last_patch = patch_name_of(path);
    fetcher->last_place = CLAMP(place, 0, TEXTS_LIMIT);
}

static Command *read_patch(Fetcher *fetcher, const char *path, GError **error)
{
    fetcher_go_on_from(fetcher, path, fetcher->last_place);
    Json *json = json_read(path, PATCH_FILE_LIMIT, error);
    if (!json)
        return NULL;
    Command *command = command_new_text(fetcher->load->spec.address, "");
    command->file = json;
    return command;
}

static Command *read_words(const char *path, GError **error)
{
    g_autoptr(GPtrArray) entries = entries_read(path, error);
    if (!entries)
        return NULL;
    Command *command = command_new("/words");
    for (unsigned i = 0; i < entries->len; i++)
        command_add_text(command, entries->pdata[i]);
    return command;
}

static char *find(const Fetcher *fetcher, const char *name, const char *suffix, bool may_be_path,
                  GError **error)
{
    if (may_be_path && (strchr(name, G_DIR_SEPARATOR) || g_file_test(name, G_FILE_TEST_IS_REGULAR)))
        return g_strdup(name);
    return folders_find(fetcher->folders, name, suffix, error);
}

static Command *fetch_patch(Fetcher *fetcher, const char *name, bool may_be_path, GError **error)
{
    g_autofree char *path = find(fetcher, name, ".json", may_be_path, error);
    return path ? read_patch(fetcher, path, error) : NULL;
}

static Command *fetch_words(Fetcher *fetcher, const char *name, bool may_be_path, GError **error)
{
    g_autofree char *path = find(fetcher, name, ".txt", may_be_path, error);
    return path ? read_words(path, error) : NULL;
}

Command *fetcher_open_patch(Fetcher *fetcher, const char *path_or_name, GError **error)
{
    return fetch_patch(fetcher, path_or_name, true, error);
}

Command *fetcher_open_words(Fetcher *fetcher, const char *path_or_name, GError **error)
{
    return fetch_words(fetcher, path_or_name, true, error);
}

static char *find_set_list(const Fetcher *fetcher)
{
    return folders_find(fetcher->folders, "setlist", ".txt", NULL);
}

// setlist.txt; or else the user's patches; or, if there are none, the shipped ones.
static GPtrArray *read_set_list(const Fetcher *fetcher, GError **error)
{
    g_autofree char *path = find_set_list(fetcher);
    if (path)
        return entries_read(path, error);
    for (char **folder = fetcher->folders->patches; *folder; folder++) {
        g_autoptr(GPtrArray) names = folders_list(*folder, ".json");
        if (names->len > 0)
            return g_steal_pointer(&names);
    }
    error_format(error, "there are no patches in %s", fetcher->folders->patches[0]);
    return NULL;
}

GPtrArray *fetcher_list_patches(const Fetcher *fetcher, Watch *watch)
{
    for (char **folder = fetcher->folders->patches; *folder; folder++)
        watch_add(watch, *folder);
    g_autofree char *path = find_set_list(fetcher);
    if (path)
        watch_add(watch, path);
    g_autoptr(GPtrArray) list = read_set_list(fetcher, NULL);
    GPtrArray *names = names_new();
    for (unsigned i = 0; list && i < list->len; i++)
        g_ptr_array_add(names, patch_name_of(list->pdata[i]));
    return names;
}

// The place moves on even if that patch is broken, so that the next press gets past it.
static Command *step_set_list(Fetcher *fetcher, int step, GError **error)
{
    g_autoptr(GPtrArray) list = read_set_list(fetcher, error);
    if (!list)
        return NULL;
    int place = step > 0 ? -1 : 0;
    for (int i = (int)list->len - 1; i >= 0; i--) {
        int candidate = wrap_index(fetcher->last_place + i, list->len);
        g_autofree char *name = patch_name_of(list->pdata[candidate]);
        if (folders_same_name(name, fetcher->last_patch))
            place = candidate;
    }
    place = wrap_index(place + step, list->len);
    fetcher_go_on_from(fetcher, list->pdata[place], place);
    return fetch_patch(fetcher, list->pdata[place], false, error);
}

Command *fetcher_prepare(Fetcher *fetcher, Command *command, GError **error)
{
    const Param *const actions[] = {fetcher->load, fetcher->next, fetcher->prev, fetcher->words};
    const Param *action = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(actions) && !command->file; i++) {
        if (strcmp(dispatch_target(command), actions[i]->spec.address) == 0)
            action = actions[i];
    }
    g_auto(Value) value = {0};
    // Dispatch will say what is wrong with the arguments, and pass over a button's release.
    if (!action || !coerce_args(action, command, false, &value, NULL) ||
        (value.count > 0 && value.number[0] == 0))
        return command_ref(command);
    if (++fetcher->fetched > BATCH_FILE_LIMIT) {
        error_format(error, "%s: the bundle is over the limit of %d files", command->address,
                     BATCH_FILE_LIMIT);
        return NULL;
    }
    if (action == fetcher->load)
        return fetch_patch(fetcher, value.text, false, error);
    if (action == fetcher->words)
        return fetch_words(fetcher, value.text, false, error);
    return step_set_list(fetcher, action == fetcher->next ? 1 : -1, error);
}
