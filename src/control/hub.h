// Where controllers meet the show. Each way in or out is a Surface; the hub passes messages through
// them to the desk, and tells them what has changed. All of it is on the loop's thread.
#pragma once

#include "control/desk.h"
#include "control/mirror.h"
#include "control/venue.h"

#include <uv.h>

typedef struct Hub Hub;
typedef struct Peer Peer;

// How a peer wants to hear of a parameter.
typedef enum { FORM_NONE = 0, FORM_PLAIN = 1, FORM_NORMALISED = 2 } Forms;

// The far end of a connection. Its transport owns it.
struct Peer {
    char *name; // for the operator, such as "192.0.2.7 (UDP)"
    // Both NULL for a peer that takes no feedback. `wants` is asked at every tick, and a value is
    // sent as soon as it is wanted.
    Forms (*wants)(Peer *peer, const Param *param);
    // False if the peer is stalled; the value is then offered again later. It must not leave.
    bool (*send)(Peer *peer, const Command *command);
    // For answers to OSC queries, if they go elsewhere than `send`; or NULL.
    bool (*answer)(Peer *peer, const Command *command);
    int source_port; // of the UDP packet in hand; 0 on a connection
};

// Each hook but `create` may be NULL. A surface's actions run with the show locked:
// they may change the surface's own state, and leave all I/O to `tick`.
typedef struct {
    // Declares its addresses in the desk's registry, and opens nothing: `render` gets this far too.
    void *(*create)(Hub *hub);
    bool (*open)(void *self, GError **error);
    // Returns true to take a message for itself, perhaps adding commands to `instead`.
    bool (*intercept)(void *self, Peer *from, Command *command, GPtrArray *instead);
    void (*join)(void *self, Peer *peer);
    void (*leave)(void *self, Peer *peer);
    // About 30 times a second, with the mirror fresh and holding the changes since the last tick.
    void (*tick)(void *self);
    // Closes its handles. It is called even if `open` failed; the loop then runs until they are
    // gone.
    void (*close)(void *self);
    void (*destroy)(void *self);
} Surface;

// In the order in which they open, and intercept.
typedef enum {
    SURFACE_SETTINGS,
    SURFACE_GATE,
    SURFACE_FEEDBACK,
    SURFACE_BINDINGS,
    SURFACE_OSC_INBOX,
    SURFACE_OSC_UDP,
    SURFACE_WEB, // straight after UDP has chosen a port that is free for both
    SURFACE_OSC_TCP,
    SURFACE_MIDI,
    SURFACE_ADVERTS,
    SURFACE_COUNT,
} SurfaceId;

enum { TCP_PORT_NEXT = -1 }; // the one after `port`, or any if that is busy

typedef struct {
    int port;       // OSC over UDP, and HTTP over TCP; once open, the one that was taken
    int tcp_port;   // OSC over TCP; likewise
    int reply_port; // where UDP senders hear feedback; 0 for none
    bool lan;
    const char *const *allow; // networks, as CIDR; may be NULL
} HubOptions;

struct Hub {
    Desk desk;
    void *surfaces[SURFACE_COUNT];

    // Once open.
    HubOptions options;
    uv_loop_t *loop;
    Venue *venue;
    Mirror mirror;
    uv_timer_t ticker;
    int opened;
};

Hub *hub_new(const Desk *desk);
// After a failure too, close the hub and run the loop.
bool hub_open(Hub *hub, uv_loop_t *loop, const HubOptions *options, GError **error);
void hub_close(Hub *hub);
void hub_free(Hub *hub);

// A peer joins before its first message, and leaves before it is freed.
void hub_join(Hub *hub, Peer *peer);
void hub_leave(Hub *hub, Peer *peer);
// Applies what an admitted peer sent, together. `answers` may be NULL.
void hub_submit(Hub *hub, Peer *from, const GPtrArray *commands, GPtrArray *answers);

// Brings the mirror up to date now, ahead of the next tick.
void hub_sync(Hub *hub);
// Sets one of a surface's read-only Params. Not from an action, which has the lock already.
void hub_publish(Hub *hub, Param *status, const Value *value);
