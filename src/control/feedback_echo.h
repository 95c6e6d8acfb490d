// Tells a peer's echoes of our feedback from what its player means. Times are in milliseconds.
//
// A player may well send a value that was just fed back, so a repeat counts as an echo only once
// the peer has shown that it echoes: by repeating a read-only value, or a long run of others. It
// is believed again once it stops, for another program may have taken its place at that address.
#pragma once

#include "param/param.h"

#include <stdint.h>

enum {
    ECHO_LATEST = 5000, // from a peer that echoes even the status
    ECHO_PROMPT = 500,  // from any other
    ECHO_RUN = 8,
};

typedef struct Echoes Echoes;

Echoes *echoes_new(void);
void echoes_free(Echoes *echoes);

void echoes_expect(Echoes *echoes, Command *sent, const Param *param, uint64_t now);
void echoes_expire(Echoes *echoes, uint64_t now);
// `param` is what the message addresses, or NULL. Each message sent accounts for one echo.
bool echoes_recognise(Echoes *echoes, Command *heard, const Param *param, uint64_t now);
