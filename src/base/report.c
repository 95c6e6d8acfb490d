#include "base/report.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MISHAPS_PER_SECOND = 20, MISHAPS_REMEMBERED = 4096, LINE_LIMIT = 1000 };
static const int64_t MISHAP_LIFETIME = 10 * G_TIME_SPAN_SECOND;

typedef struct {
    char *message;
    int64_t time;
} Note;

struct Report {
    GMutex lock;
    GHashTable *problems; // subject to Note
    GHashTable *printed;  // mishaps
    Note mishap;
    int64_t second;
    int printed_this_second;
};

static void note_free(void *note)
{
    g_free(((Note *)note)->message);
    g_free(note);
}

Report *report_new(void)
{
    Report *report = g_new0(Report, 1);
    g_mutex_init(&report->lock);
    report->problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, note_free);
    report->printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return report;
}

void report_free(Report *report)
{
    g_hash_table_unref(report->problems);
    g_hash_table_unref(report->printed);
    g_free(report->mishap.message);
    g_mutex_clear(&report->lock);
    g_free(report);
}

static char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *c = valid; *c && line->len < LINE_LIMIT; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (g_unichar_iscntrl(letter))
            g_string_append_printf(line, "\\x%02x", letter);
        else
            g_string_append_unichar(line, letter);
    }
    return g_string_free(line, false);
}

void report_say(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *line = printable(text);
    fprintf(stderr, "%s\n", line);
}

static gboolean has_message(void *subject G_GNUC_UNUSED, void *note, void *message)
{
    return strcmp(((Note *)note)->message, message) == 0;
}

void report_problem(Report *report, const char *subject, const char *message)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&report->lock);
    const Note *known = g_hash_table_lookup(report->problems, subject);
    if (!message) {
        g_hash_table_remove(report->problems, subject);
    } else if (!known || strcmp(known->message, message) != 0) {
        // One broken file may be several subjects' problem.
        if (!g_hash_table_find(report->problems, has_message, (void *)message))
            report_say("%s", message);
        Note note = {g_strdup(message), g_get_monotonic_time()};
        g_hash_table_insert(report->problems, g_strdup(subject), g_memdup2(&note, sizeof note));
    }
}

static bool is_flooded(Report *report)
{
    int64_t second = g_get_monotonic_time() / G_TIME_SPAN_SECOND;
    if (second != report->second) {
        report->second = second;
        report->printed_this_second = 0;
    }
    return report->printed_this_second >= MISHAPS_PER_SECOND;
}

void report_recall_mishap(Report *report, const char *message)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&report->lock);
    g_free(report->mishap.message);
    report->mishap = (Note){g_strdup(message), g_get_monotonic_time()};
}

void report_mishap(Report *report, const char *message)
{
    report_recall_mishap(report, message);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&report->lock);
    if (is_flooded(report) || g_hash_table_contains(report->printed, message))
        return;
    if (g_hash_table_size(report->printed) >= MISHAPS_REMEMBERED)
        g_hash_table_remove_all(report->printed);
    g_hash_table_add(report->printed, g_strdup(message));
    report->printed_this_second++;
    report_say("%s", message);
}

char *report_current(Report *report)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&report->lock);
    const Note *newest = NULL;
    if (report->mishap.message && g_get_monotonic_time() - report->mishap.time < MISHAP_LIFETIME)
        newest = &report->mishap;

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, report->problems);
    for (void *note; g_hash_table_iter_next(&iter, NULL, &note);) {
        if (!newest || ((Note *)note)->time > newest->time)
            newest = note;
    }
    return printable(newest ? newest->message : "");
}

bool report_is_flooded(Report *report)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&report->lock);
    return is_flooded(report);
}

// Opened anew, since O_NONBLOCK on the descriptor that we were given would reach the shell too.
void report_never_wait(void)
{
    struct stat info;
    bool is_pipe = fstat(STDERR_FILENO, &info) == 0 && S_ISFIFO(info.st_mode);
    const char *path = is_pipe ? "/dev/stderr" : ttyname(STDERR_FILENO);
    int descriptor = path ? open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY) : -1;
    if (descriptor < 0)
        return;
    dup2(descriptor, STDERR_FILENO);
    close(descriptor);
}
