#include "app/session/status.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { SOURCE_FILE_LIMIT = 1024 * 1024 };

static bool is_inside(const char *path, char *const *folders)
{
    for (; *folders; folders++) {
        if (path_is_inside(path, *folders))
            return true;
    }
    return false;
}

static char *line_of(const char *text, long number)
{
    for (; text && number > 1; number--) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text ? g_utf8_make_valid(text, (gssize)MIN(strcspn(text, "\n"), TEXT_LIMIT)) : NULL;
}

// Or NULL. An error may quote a sender, so the file that it names is read only if it is the show's.
static char *read_source_line(const char *error, const Folders *folders, Watch *watch)
{
    g_auto(GStrv) parts = g_regex_split_simple(":(\\d+):", error, 0, 0);
    const char *path = parts[0];
    if (g_strv_length(parts) < 2 ||
        !(is_inside(path, folders->shaders) || is_inside(path, folders->patches)))
        return NULL;
    watch_add(watch, path);
    g_autofree char *text = file_read_text(path, SOURCE_FILE_LIMIT, NULL);
    return line_of(text, strtol(parts[1], NULL, 10));
}

void status_poll(Status *status, Session *session)
{
    if (!status->patches || watch_changed(status->patches)) {
        g_auto(Value) names = {0};
        names.texts = fetcher_list_patches(&session->fetcher, watch_renew(&status->patches));
        session_publish(session, STATUS_PATCHES, &names);
    }
    g_autofree char *before = status->error;
    status->error = report_current(session->report);
    if (g_strcmp0(before, status->error) != 0 || watch_changed(status->source)) {
        g_autofree char *line =
            read_source_line(status->error, &session->folders, watch_renew(&status->source));
        g_auto(Value) text = value_of_text(line ? line : "");
        session_publish(session, STATUS_ERROR_SOURCE, &text);
    }
}

void status_clear(Status *status)
{
    g_clear_pointer(&status->patches, watch_free);
    g_clear_pointer(&status->source, watch_free);
    g_free(status->error);
}
