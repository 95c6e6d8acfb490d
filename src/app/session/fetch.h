// The reading that a command needs, done before the show is locked: /patch/load, /patch/next,
// /patch/prev and /words/load become commands that carry what was read.
#pragma once

#include "app/session/folders.h"
#include "base/watch.h"
#include "param/registry.h"

#include <stdatomic.h>

typedef struct {
    const Folders *folders;
    Param *load, *next, *prev, *words; // the show's, for their declarations only
    char *last_patch;                  // the name asked for last, where a set list goes on from
    atomic_int last_place;             // in the set list, which may name a patch twice
    int fetched;                       // files, for this batch; the caller zeroes it
} Fetcher;

// Declares the actions that only exist to be rewritten. `load` is /patch/load.
void fetcher_init(Fetcher *fetcher, Registry *registry, const Folders *folders, Param *load);
void fetcher_clear(Fetcher *fetcher);

// Has the set list go on from that patch, at or after `place`.
void fetcher_go_on_from(Fetcher *fetcher, const char *path, int place);

// The command to apply in place of `command`, which may be the same one; or NULL.
Command *fetcher_prepare(Fetcher *fetcher, Command *command, GError **error);

// The names that /patch/next steps through; empty if there are none. Adds its sources to `watch`.
GPtrArray *fetcher_list_patches(const Fetcher *fetcher, Watch *watch);

// For the command line, where a path will do as well as a name.
Command *fetcher_open_patch(Fetcher *fetcher, const char *path_or_name, GError **error);
Command *fetcher_open_words(Fetcher *fetcher, const char *path_or_name, GError **error);
