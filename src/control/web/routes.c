#include "control/web/routes.h"

#include "control/layout/layout.h"
#include "control/web/oscquery.h"
#include "control/web/request.h"

#include <string.h>

typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} RemoteFile;

// The folder remote/, as REMOTE_FILES.
#include <remote_files.h>

static const char *media_type(const char *path)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (g_str_has_suffix(path, TYPES[i][0]))
            return TYPES[i][1];
    }
    return "application/octet-stream";
}

// NULL if there is none.
static GBytes *find_file(Hub *hub, const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(REMOTE_FILES); i++) {
        if (g_str_equal(path, REMOTE_FILES[i].path))
            return g_bytes_new_static(REMOTE_FILES[i].bytes, REMOTE_FILES[i].size);
    }
    if (g_str_equal(path, "/halation-tablet.tosc"))
        return layout_build(hub->mirror.registry, LAYOUT_TABLET);
    if (g_str_equal(path, "/halation-phone.tosc"))
        return layout_build(hub->mirror.registry, LAYOUT_PHONE);
    return NULL;
}

static Reply reply_of_json(const cJSON *json)
{
    char *text = json_print_line(json);
    return (Reply){.status = HTTP_STATUS_OK,
                   .type = "application/json",
                   .body = g_bytes_new_take(text, strlen(text))};
}

static Reply answer_query(Hub *hub, const char *path, const char *attribute)
{
    g_autoptr(cJSON) answer = NULL;
    if (g_str_equal(attribute, "HOST_INFO")) {
        answer = oscquery_host_info(hub->options.port);
        return reply_of_json(answer);
    }
    hub_sync(hub);
    QueryStatus status = oscquery_ask(hub->mirror.registry, path, attribute, &answer);
    return answer ? reply_of_json(answer) : (Reply){.status = status};
}

static bool wants_page(struct lws *wsi, const char *path, const char *query)
{
    g_autofree char *accept = request_header(wsi, WSI_TOKEN_HTTP_ACCEPT);
    // Java's HTTP client lists text/html too, but only a browser goes on to XHTML.
    bool is_browser = strstr(accept, "application/xhtml+xml");
    return g_str_equal(path, "/") && (g_str_equal(query, "HTML") || (is_browser && !*query));
}

Reply routes_answer(Hub *hub, struct lws *wsi, const char *path)
{
    if (lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) == 0)
        return reply_of_text(HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET is answered.\n");
    g_autofree char *query = request_query(wsi);
    if (request_secret(query)) // which must not stay in the address bar
        return (Reply){.status = HTTP_STATUS_SEE_OTHER, .location = "/"};
    if (wants_page(wsi, path, query))
        path = "/index.html";
    GBytes *file = find_file(hub, path);
    if (file)
        return (Reply){.status = HTTP_STATUS_OK, .type = media_type(path), .body = file};
    return answer_query(hub, path, query);
}
