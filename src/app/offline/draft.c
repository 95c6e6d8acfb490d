#include "app/offline/draft.h"

#include "base/file.h"
#include "base/names.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct Draft {
    char *folder;
    GPtrArray *paths; // that the files are to have
};

Draft *draft_new(const char *folder, GError **error)
{
    if (!file_make_folder(folder, error))
        return NULL;
    g_autofree char *hidden = g_build_filename(folder, ".halation-XXXXXX", NULL);
    if (!g_mkdtemp(hidden)) {
        error_format(error, "cannot write in the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){g_steal_pointer(&hidden), names_new()};
    return draft;
}

static char *part_path(const Draft *draft, unsigned index)
{
    return g_strdup_printf("%s" G_DIR_SEPARATOR_S "%u.part", draft->folder, index);
}

void draft_free(Draft *draft)
{
    for (unsigned i = 0; i < draft->paths->len; i++) {
        g_autofree char *part = part_path(draft, i);
        g_unlink(part);
    }
    g_rmdir(draft->folder);
    g_free(draft->folder);
    g_ptr_array_unref(draft->paths);
    g_free(draft);
}

// What would stop the publishing is found here, before the work is done.
static bool check_place(const char *path, GError **error)
{
    GStatBuf info;
    if (g_stat(path, &info) != 0)
        return errno == ENOENT || error_set(error, "cannot write %s: %s", path, g_strerror(errno));
    return S_ISREG(info.st_mode) || error_set(error, "%s is there, and is not a plain file", path);
}

char *draft_add(Draft *draft, const char *path, GError **error)
{
    if (!check_place(path, error))
        return NULL;
    g_ptr_array_add(draft->paths, g_strdup(path));
    return part_path(draft, draft->paths->len - 1);
}

// A disk may tell only now that it is full.
static bool settle(const char *part, const char *path, GError **error)
{
    int descriptor = g_open(part, O_WRONLY | O_CLOEXEC, 0);
    bool ok = (descriptor >= 0 && fsync(descriptor) == 0) ||
              error_set(error, "cannot write %s: %s", path, g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    g_autofree char *folder = g_path_get_dirname(path);
    return ok && file_make_folder(folder, error);
}

static bool move(const char *part, const char *path, GError **error)
{
    return g_rename(part, path) == 0 ||
           error_set(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool for_each_file(const Draft *draft, bool (*step)(const char *, const char *, GError **),
                          GError **error)
{
    for (unsigned i = 0; i < draft->paths->len; i++) {
        g_autofree char *part = part_path(draft, i);
        if (!step(part, draft->paths->pdata[i], error))
            return false;
    }
    return true;
}

bool draft_publish(Draft *draft, GError **error)
{
    return for_each_file(draft, settle, error) && for_each_file(draft, move, error);
}
