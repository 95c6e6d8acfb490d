// The devices that have been let in. A paired one keeps its token from night to night; the address
// that a device is heard at is never stored, and lapses when the network changes.
#pragma once

#include "base/json.h"
#include "control/access/network.h"

enum { ROSTER_LIMIT = 64 };

typedef struct {
    int id;
    char *label;
    char *digest;           // of its token; NULL if it was admitted by address alone
    HostName host;          // empty while it has none
    char *route, *hardware; // what was first seen of `host`, or NULL
} Device;

typedef struct {
    GPtrArray *devices; // oldest first
    int last_id;
    bool is_changed, is_unsaved; // for the owner to clear
} Roster;

void roster_init(Roster *roster);
void roster_clear(Roster *roster);

// `digest` may be NULL.
Device *roster_add(Roster *roster, const char *label, const char *digest);
void roster_remove(Roster *roster, Device *device);
// Gives a device the address, taking it from any other.
void roster_seat(Roster *roster, Device *device, HostName host);
// Takes back each address that may now be someone else's: all of them, if the machine has slept.
void roster_review(Roster *roster, const GArray *own, bool has_slept);

// These give NULL if there is none.
Device *roster_find_id(const Roster *roster, const char *id);
Device *roster_find_host(const Roster *roster, const char *host);
Device *roster_find_token(const Roster *roster, const char *token);

// The paired devices, as the venue keeps them. `stored` may be NULL.
void roster_load(Roster *roster, const cJSON *stored);
cJSON *roster_save(const Roster *roster);
// All of them, with their addresses, for a restarted renderer. A restore replaces those there are.
cJSON *roster_capture(const Roster *roster);
void roster_restore(Roster *roster, const cJSON *captured);
// The entries of /status/devices.
GPtrArray *roster_describe(const Roster *roster);
