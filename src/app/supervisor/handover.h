// The memory that outlives a renderer. The supervisor reads it, and the next renderer goes on from
// it, so a restart needs nothing of the disk.
#pragma once

#include "app/supervisor/vitals.h"
#include "app/window/whereabouts.h"
#include "base/json.h"

enum { CHECKPOINT_LIMIT = 32 * 1024 * 1024, ADMISSIONS_LIMIT = 256 * 1024 };

// A text in two halves, so that one is whole whenever the writer dies.
typedef struct {
    atomic_int whole; // which half
    size_t limit;     // of each
    char *halves[2];
} Slate;

typedef struct {
    // The renderer's to write.
    Vitals vitals;
    Whereabouts whereabouts;
    Slate state, admissions;
    int port, tcp_port;
    atomic_bool has_started; // a renderer has got past all that can be wrong with the command line
    atomic_bool has_drawn;   // this one has
    atomic_bool is_ending;   // this one has stopped drawing, and is not to be started again
    atomic_bool owns_autosave; // the file is of this show, not of an earlier one

    // The supervisor's.
    char last_death[256]; // for the operator
    bool starts_plain;    // without the settings, which may be what kills it
    atomic_bool must_stop;
} Handover;

// Zeroed, and shared with the processes that are forked from here.
Handover *handover_new(void);
void handover_free(Handover *handover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handover, handover_free)

// A text that does not fit is left out.
void slate_write(Slate *slate, const char *text);
// Or NULL, if it is blank.
cJSON *slate_read(const Slate *slate);
