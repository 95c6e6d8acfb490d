// What each thread of a playing show is doing, and with which looks. It is plain data, so that it
// can lie in memory that the supervisor shares, and be read after a death.
#pragma once

#include "look/look.h"

#include <stdatomic.h>

enum { SUSPECT_LIMIT = 16, DIGEST_SIZE = 41 };
// A renderer that dies sooner than this after the last has died "in a row".
enum { HEALTHY_SECONDS = 30 };

typedef enum { WORKER_PROJECTOR, WORKER_LOADER, WORKER_CONTROL, WORKER_COUNT } Worker;

// Written by one thread alone.
typedef struct {
    atomic_uint serial;   // of the chore in hand; one that stays the same for long has hung
    atomic_bool may_wait; // for any time, without having hung
    atomic_int suspect_count;
    char suspects[SUSPECT_LIMIT][DIGEST_SIZE]; // the versions of looks that it is about
} Chore;

typedef struct {
    Chore chores[WORKER_COUNT];
    char edited[DIGEST_SIZE]; // the version last saved while playing
    int64_t edited_at;        // on the monotonic clock
} Vitals;

// Starts a thread's next chore, which has no suspects yet.
void vitals_begin(Vitals *vitals, Worker worker);
// Call before the driver is given anything of `look`. A shipped look is never a suspect: the show
// must have something to fall back on.
void vitals_suspect(Vitals *vitals, Worker worker, const Look *look);
// The same, and clears every other look.
void vitals_suspect_only(Vitals *vitals, Worker worker, const Look *look);
// From here to the next chore, the thread may block for ever.
void vitals_wait(Vitals *vitals, Worker worker);
void vitals_note_edit(Vitals *vitals, const Look *look);
