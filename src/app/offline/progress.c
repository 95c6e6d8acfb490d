#include "app/offline/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { REDRAW_MICROSECONDS = 100000 };
static const char FULL[] = "##############################";
static const int WIDTH = sizeof FULL - 1;

void progress_bar_step(ProgressBar *bar)
{
    // The first frame also waits for compiling, so the pace is taken from its end.
    int64_t now = g_get_monotonic_time();
    if (bar->done++ == 0)
        bar->started = now;
    bool is_due = now >= bar->shown + REDRAW_MICROSECONDS || bar->done == bar->total;
    if (bar->done < 2 || !is_due || !isatty(STDERR_FILENO))
        return;
    bar->shown = now;
    double pace = (double)(now - bar->started) / G_USEC_PER_SEC / (double)(bar->done - 1);
    long left = lround(ceil(pace * (double)(bar->total - bar->done)));
    fprintf(stderr,
            "\r[%-*.*s] %3d%%  %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT
            "  %ld:%02ld:%02ld left\033[K",
            WIDTH, (int)(WIDTH * bar->done / bar->total), FULL, (int)(100 * bar->done / bar->total),
            bar->done, bar->total, left / 3600, left / 60 % 60, left % 60);
}

void progress_bar_clear(ProgressBar *bar)
{
    if (bar->shown)
        fputc('\n', stderr);
}
