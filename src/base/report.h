// What the operator is told, on standard error and at /status/error. Any thread may call.
#pragma once

#include "base/error.h"

typedef struct Report Report;

Report *report_new(void);
void report_free(Report *report);

// One line of news. Control characters are shown, never sent to the terminal.
void report_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Something that stays wrong until it is mended, such as a broken file. It is printed when it
// changes. A NULL message says that `subject` is well again.
void report_problem(Report *report, const char *subject, const char *message);

// Something that went wrong once, such as a bad message. Repeats and floods are not printed.
void report_mishap(Report *report, const char *message);

// A mishap that another process has printed already.
void report_recall_mishap(Report *report, const char *message);

// Whether mishaps are coming too fast to print, so that wording another is wasted work.
bool report_is_flooded(Report *report);

// The newest problem or recent mishap, or "". The caller frees it.
char *report_current(Report *report);

// From now on, a line that standard error has no room for is left out: a terminal that is paused,
// or a pipe that nobody reads, holds up no thread.
void report_never_wait(void);
