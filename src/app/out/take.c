#include "app/out/take.h"

#include "base/report.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static char *name_take(const char *path, int number)
{
    if (number == 1)
        return g_strdup(path);
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, G_DIR_SEPARATOR))
        dot = path + strlen(path);
    return g_strdup_printf("%.*s-%d%s", (int)(dot - path), path, number, dot);
}

int take_open(const char *path, char **taken, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    for (int number = 1;; number++) {
        g_autofree char *name = name_take(path, number);
        GStatBuf info;
        bool exists = g_stat(name, &info) == 0;
        if (exists && !S_ISREG(info.st_mode)) {
            error_format(error, "%s is there, and is not a plain file", name);
            return -1;
        }
        if (exists && info.st_size > 0)
            continue;
        int descriptor = g_open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor < 0) {
            error_format(error, "cannot write %s: %s", name, g_strerror(errno));
            return -1;
        }
        // An empty file may be one that another Halation has just begun.
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor);
            continue;
        }
        if (number > 1)
            report_say("%s is kept, and this take goes to %s", path, name);
        *taken = g_steal_pointer(&name);
        return descriptor;
    }
}
