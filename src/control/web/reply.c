#include "control/web/reply.h"

#include <string.h>

enum { HEADERS_LIMIT = 2048, CHUNK = 16384, STALL_SECONDS = 30 };

// No other page may frame or embed what is served, and the remote loads nothing from elsewhere.
static const char *const STANDING_HEADERS[][2] = {
    {"content-security-policy:",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"x-frame-options:", "DENY"},
    {"cross-origin-resource-policy:", "same-origin"},
    {"x-content-type-options:", "nosniff"},
    {"cache-control:", "no-store"},
    {"connection:", "close"},
};

Reply reply_of_text(int status, const char *text)
{
    return (Reply){.status = status,
                   .type = "text/plain; charset=utf-8",
                   .body = g_bytes_new(text, strlen(text))};
}

void reply_clear(Reply *reply)
{
    g_clear_pointer(&reply->body, g_bytes_unref);
    g_clear_pointer(&reply->cookie, g_free);
}

typedef struct {
    struct lws *wsi;
    uint8_t *at, *end;
} Headers;

// Leaves out a header whose value is NULL.
static bool add_header(Headers *headers, const char *name, const char *value)
{
    return !value ||
           lws_add_http_header_by_name(headers->wsi, (const uint8_t *)name, (const uint8_t *)value,
                                       (int)strlen(value), &headers->at, headers->end) == 0;
}

static size_t bytes_left(const Reply *reply)
{
    return reply->body ? g_bytes_get_size(reply->body) : 0;
}

static bool ask_for_more(const Reply *reply, struct lws *wsi)
{
    if (bytes_left(reply) == 0)
        return false;
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(wsi);
    return true;
}

bool reply_start(Reply *reply, struct lws *wsi)
{
    uint8_t buffer[LWS_PRE + HEADERS_LIMIT];
    uint8_t *start = buffer + LWS_PRE;
    Headers headers = {wsi, start, start + HEADERS_LIMIT};
    g_autofree char *length =
        reply->status == HTTP_STATUS_NO_CONTENT ? NULL : g_strdup_printf("%zu", bytes_left(reply));
    bool fits = lws_add_http_header_status(wsi, reply->status, &headers.at, headers.end) == 0 &&
                add_header(&headers, "content-type:", reply->type) &&
                add_header(&headers, "content-length:", length) &&
                add_header(&headers, "location:", reply->location) &&
                add_header(&headers, "set-cookie:", reply->cookie);
    for (size_t i = 0; fits && i < G_N_ELEMENTS(STANDING_HEADERS); i++)
        fits = add_header(&headers, STANDING_HEADERS[i][0], STANDING_HEADERS[i][1]);
    return fits && lws_finalize_write_http_header(wsi, start, &headers.at, headers.end) == 0 &&
           ask_for_more(reply, wsi);
}

bool reply_continue(Reply *reply, struct lws *wsi)
{
    size_t left = bytes_left(reply);
    if (left == 0)
        return false;
    size_t size = MIN(left, CHUNK);
    uint8_t buffer[LWS_PRE + CHUNK];
    g_autoptr(GBytes) body = reply->body;
    memcpy(buffer + LWS_PRE, g_bytes_get_data(body, NULL), size);
    reply->body = g_bytes_new_from_bytes(body, size, left - size);
    return lws_write(wsi, buffer + LWS_PRE, size, LWS_WRITE_HTTP) >= 0 && ask_for_more(reply, wsi);
}
