// The loaded patch: loading it into the show, undoing that, saving, and following edits on disk.
#pragma once

#include "app/out/recorder.h"
#include "app/session/folders.h"
#include "base/watch.h"
#include "show/patch.h"

enum { SHELF_LOAD, SHELF_SAVE, SHELF_UNDO, SHELF_FADE, SHELF_CURRENT, SHELF_PARAMS };

typedef struct {
    Param *params[SHELF_PARAMS];
    Show *show;
    GMutex *show_lock;
    const Folders *folders;
    Recorder *recorder; // or NULL

    // Under the show's lock.
    Json *loaded;  // the file as last read or written, or NULL
    Json *before;  // the one before the last load, or NULL
    Patch *undo;   // the settings before the last load, or NULL
    cJSON *strays; // see show/strays.h

    // For whoever applies commands and calls the functions below.
    bool may_save;
    GQueue saves; // asked for, and not yet written
    Watch *watch;
    char *watched;
    char *problem; // seen once; it may only be a save in progress
} Shelf;

// What a shelf and its show hold, apart from both. All but `settings` may be NULL.
typedef struct {
    Patch *settings, *undo;
    Json *loaded, *before;
} ShelfContents;

void shelf_contents_clear(ShelfContents *contents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShelfContents, shelf_contents_clear)

void shelf_init(Shelf *shelf, Show *show, GMutex *show_lock, const Folders *folders);
void shelf_clear(Shelf *shelf);

// Installs a look, or a new version of one, with no setting lost. Call it under the show's lock.
bool shelf_install_look(Shelf *shelf, Look *look, GError **error);

// Under the show's lock too. The second takes what it keeps out of `contents`.
ShelfContents shelf_copy(const Shelf *shelf);
void shelf_restore(Shelf *shelf, ShelfContents *contents);

// These touch files, and take the show's lock only while they need it. One thread at a time.
void shelf_write_saves(Shelf *shelf);
void shelf_poll(Shelf *shelf, double time);
