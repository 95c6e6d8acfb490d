#include "control/venue_file.h"

#include "base/file.h"
#include "base/report.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { VENUE_VERSION = 1, VENUE_FILE_LIMIT = 8 * 1024 * 1024 };
enum { LOCK_TRIES = 200, LOCK_WAIT_MICROSECONDS = 10000 };

typedef enum { FILE_GOOD, FILE_DAMAGED, FILE_NEWER } Health;

// The tree is kept unless there is a good file to replace it.
static Health read_tree(VenueFile *file, GError **error)
{
    if (!g_file_test(file->path, G_FILE_TEST_EXISTS))
        return FILE_GOOD;
    g_autoptr(Json) json = json_read(file->path, VENUE_FILE_LIMIT, error);
    if (!json)
        return FILE_DAMAGED;
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(json->root, "version"));
    if (version > VENUE_VERSION) {
        error_format(error,
                     "%s is of version %g, and this Halation knows version %d; it is left as it "
                     "is, and nothing is saved",
                     file->path, version, VENUE_VERSION);
        return FILE_NEWER;
    }
    if (version != VENUE_VERSION) {
        error_format(error, "not a venue file of version %d", VENUE_VERSION);
        json_locate(json, json->root, error);
        return FILE_DAMAGED;
    }
    cJSON_Delete(file->tree);
    file->tree = cJSON_Duplicate(json->root, true);
    return FILE_GOOD;
}

bool venue_file_open(VenueFile *file, GError **error)
{
    file->path = g_build_filename(g_get_user_config_dir(), "halation", "venue.json", NULL);
    file->tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(file->tree, "version", VENUE_VERSION);
    Health health = read_tree(file, error);
    if (health == FILE_DAMAGED)
        g_prefix_error(error, "starting without the venue: ");
    return health == FILE_GOOD;
}

void venue_file_clear(VenueFile *file)
{
    g_free(file->path);
    cJSON_Delete(file->tree);
}

static bool set_aside(const char *path, GError **error)
{
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    for (int copy = 2; g_file_test(aside, G_FILE_TEST_EXISTS); copy++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged.%d", path, copy);
    }
    if (g_rename(path, aside) != 0)
        return error_set(error, "cannot set it aside: %s", g_strerror(errno));
    report_say("The damaged venue file is kept as %s", aside);
    return true;
}

// GLib names its temporary file, which differs at each try, and a retry must not look like news.
static bool write_tree(const char *path, const cJSON *tree, GError **error)
{
    g_autofree char *text = json_print(tree);
    g_autoptr(GError) cause = NULL;
    if (file_write(path, text, strlen(text), &cause))
        return true;
    const char *reason = strrchr(cause->message, ':');
    return error_set(error, "%s", reason ? reason + strspn(reason, ": ") : cause->message);
}

static bool edit_locked(VenueFile *file, const VenueEdit *edit, GError **error)
{
    g_autoptr(GError) fault = NULL;
    Health health = read_tree(file, &fault);
    if (health == FILE_NEWER) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    cJSON *edited = cJSON_Duplicate(file->tree, true);
    venue_edit_apply(edit, edited);
    if ((health == FILE_DAMAGED && !set_aside(file->path, error)) ||
        !write_tree(file->path, edited, error)) {
        g_prefix_error(error, "cannot save %s: ", file->path);
        cJSON_Delete(edited);
        return false;
    }
    cJSON_Delete(file->tree);
    file->tree = edited;
    return true;
}

// The file is replaced at each write, so the lock is on its folder. Where there can be no folder,
// the write will say why.
static bool lock_folder(int folder)
{
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        g_usleep(LOCK_WAIT_MICROSECONDS);
    }
    return false;
}

bool venue_file_edit(VenueFile *file, const VenueEdit *edit, GError **error)
{
    g_autofree char *path = g_path_get_dirname(file->path);
    g_mkdir_with_parents(path, 0777);
    int folder = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    bool ok = lock_folder(folder)
                  ? edit_locked(file, edit, error)
                  : error_set(error, "cannot save %s: another program has it locked", file->path);
    if (folder >= 0)
        close(folder);
    return ok;
}
