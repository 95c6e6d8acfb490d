// A set of paths as they were when added. Polling sees every way an editor saves, which watches
// on a file or its folder do not.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *watch);
// Replaces `*watch`, which may be NULL, with an empty one, and returns that.
Watch *watch_renew(Watch **watch);
// Call before reading the file, so that a save during the read is not lost. It may be missing.
void watch_add(Watch *watch, const char *path);
// May also answer true once for a file that was saved just before it was added.
bool watch_changed(const Watch *watch);
// NULL-terminated. The caller frees the array, and not the paths.
const char **watch_paths(const Watch *watch);
