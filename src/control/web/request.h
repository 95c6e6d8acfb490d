// What a client asked for, and whether it may.
#pragma once

#include "control/hub.h"

#include <libwebsockets.h>

typedef enum {
    VERDICT_STRANGER, // gets no reply
    VERDICT_FOREIGN,  // from an admitted machine, but on behalf of some other web page
    VERDICT_WELCOME,
} Verdict;

// Judges a request by its sender, cookie, Host and Origin. If its query holds the pairing secret,
// `*cookie` becomes the Set-Cookie value that the reply must carry; `cookie` may be NULL.
Verdict request_judge(struct lws *wsi, Hub *hub, const struct sockaddr *from, char **cookie);

// Each is "" if absent. The caller frees it.
char *request_header(struct lws *wsi, enum lws_token_indexes header);
char *request_query(struct lws *wsi);

// The secret that a query offers, or NULL.
const char *request_secret(const char *query);
