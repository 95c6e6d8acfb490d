// A render's progress bar, with the time left. It is drawn only if standard error is a terminal.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t done, total;    // in frames
    int64_t started, shown; // on the monotonic clock; 0 until they happen
} ProgressBar;

// Counts a frame.
void progress_bar_step(ProgressBar *bar);
// Ends the bar's line, if it has one.
void progress_bar_clear(ProgressBar *bar);
