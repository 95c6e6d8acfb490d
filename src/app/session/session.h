// A show with its files, shared between threads. Playing, rendering and checking all go through it.
#pragma once

#include "app/session/fetch.h"
#include "app/session/shelf.h"
#include "control/hub.h"
#include "look/catalog.h"

enum {
    SESSION_GET,
    SESSION_SNAPSHOT,
    SESSION_AUDIO_DEVICE,
    STATUS_ERROR,
    STATUS_FPS,
    STATUS_BEAT,
    STATUS_WORDS,
    STATUS_PATCHES,
    STATUS_ERROR_SOURCE,
    STATUS_DISPLAYS,
    STATUS_DISPLAY,
    STATUS_FLASH_LIMITING,
    SESSION_PARAMS,
};

typedef struct {
    Report *report;
    Folders folders;
    Catalog *catalog;       // the loader's, while playing
    Hub *hub;               // the control thread's, while playing
    bool is_live;           // otherwise every look counts as ready, and no file is written
    bool is_resumed;        // it goes on from an earlier process
    atomic_bool was_played; // a command has come that was meant to change the show

    GMutex turn; // held for a whole batch of commands, with its files; the drawing thread never is
    Fetcher fetcher;
    GHashTable *unknown; // addresses that have been complained of

    GMutex lock; // held briefly, never over a file, for all below
    Show *show;
    Shelf shelf;
    Recorder *recorder; // or NULL
    Param *params[SESSION_PARAMS];
    GPtrArray *answers; // of the batch being applied
    size_t answered;    // values in them
    GQueue snapshots;   // names, for the drawing thread
} Session;

// Reads the looks, and reports the broken ones unless it is `quiet`.
Session *session_new(const Options *options, bool quiet, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

// Applies the command line's patch and settings, and starts the show. It says why if it cannot.
ExitStatus session_begin(Session *session, const Options *options);
// The two together. The caller frees `*made`, even after a failure.
ExitStatus session_start(Session **made, const Options *options);

// Any thread may call the rest.

// Applies the commands together, reporting those that fail. `answers` may be NULL.
void session_run(Session *session, double time, const GPtrArray *commands, GPtrArray *answers);
bool session_apply(Session *session, double time, Command *command, GError **error);
bool session_install(Session *session, double time, Look *look, GError **error);
void session_poll_patch(Session *session, double time);

Frame session_frame(Session *session, double time);
// The name of a snapshot to take, or NULL. The caller frees it.
char *session_take_snapshot(Session *session);
void session_publish(Session *session, int status, const Value *value);
// Of an engine parameter. The caller frees the text.
double session_number(Session *session, const char *address);
char *session_text(Session *session, const char *address);
