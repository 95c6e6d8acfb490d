#include "app/out/journal.h"

#include "app/out/take.h"

#include <errno.h>
#include <unistd.h>

enum { WAITING_LIMIT = 64 * 1024 * 1024 };

struct Journal {
    char *path;
    int descriptor;
    off_t length, synced_length;
    int64_t synced_at;
    GString *waiting;
    bool has_overflowed; // and takes no more, since what came after a gap would replay wrongly
};

Journal *journal_open(const char *path, GError **error)
{
    char *taken = NULL;
    int descriptor = take_open(path, &taken, error);
    if (descriptor < 0)
        return NULL;
    Journal journal = {.path = taken, .descriptor = descriptor, .waiting = g_string_new(NULL)};
    return g_memdup2(&journal, sizeof journal);
}

void journal_close(Journal *journal)
{
    fsync(journal->descriptor);
    close(journal->descriptor);
    g_string_free(journal->waiting, true);
    g_free(journal->path);
    g_free(journal);
}

const char *journal_path(const Journal *journal)
{
    return journal->path;
}

void journal_add(Journal *journal, const char *line)
{
    journal->has_overflowed |= journal->waiting->len > WAITING_LIMIT;
    if (!journal->has_overflowed)
        g_string_append_c(g_string_append(journal->waiting, line), '\n');
}

// All that waits, or none of it. Gives 0 or an errno.
static int write_waiting(Journal *journal)
{
    GString *waiting = journal->waiting;
    for (size_t done = 0; done < waiting->len;) {
        ssize_t written = pwrite(journal->descriptor, waiting->str + done, waiting->len - done,
                                 journal->length + (off_t)done);
        int cause = errno;
        if (written < 0)
            return ftruncate(journal->descriptor, journal->length) == 0 ? cause : errno;
        done += written;
    }
    journal->length += (off_t)waiting->len;
    g_string_truncate(waiting, 0);
    return 0;
}

bool journal_flush(Journal *journal, GError **error)
{
    int cause = write_waiting(journal);
    if (cause != 0)
        return error_set(error, "cannot write %s: %s", journal->path, g_strerror(cause));
    int64_t now = g_get_monotonic_time();
    if (journal->length > journal->synced_length && now > journal->synced_at + G_USEC_PER_SEC) {
        fsync(journal->descriptor);
        journal->synced_length = journal->length;
        journal->synced_at = now;
    }
    return !journal->has_overflowed ||
           error_set(error, "%s has ended early: the disk was full for too long", journal->path);
}
