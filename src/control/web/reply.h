// One HTTP reply, written as fast as its client reads it. The connection ends with it.
#pragma once

#include <glib.h>
#include <libwebsockets.h>
#include <stdbool.h>

typedef struct {
    int status;
    const char *type; // of the body
    GBytes *body;     // what is still to be written, or NULL
    const char *location;
    char *cookie;
} Reply;

Reply reply_of_text(int status, const char *text);
void reply_clear(Reply *reply);

// Both return whether there is more to write, and then ask for a call of reply_continue.
bool reply_start(Reply *reply, struct lws *wsi);
bool reply_continue(Reply *reply, struct lws *wsi);
