#include "control/web/request.h"

#include "control/access/gate.h"

#include <string.h>

#define COOKIE_PREFIX "halation="
#define PAIR_PREFIX "pair="
enum { COOKIE_SECONDS = 365 * 24 * 60 * 60 };

char *request_header(struct lws *wsi, enum lws_token_indexes header)
{
    int size = lws_hdr_total_length(wsi, header) + 1;
    char *text = g_malloc0(size);
    lws_hdr_copy(wsi, text, size, header);
    return text;
}

char *request_query(struct lws *wsi)
{
    return request_header(wsi, WSI_TOKEN_HTTP_URI_ARGS);
}

const char *request_secret(const char *query)
{
    return g_str_has_prefix(query, PAIR_PREFIX) ? query + strlen(PAIR_PREFIX) : NULL;
}

// Any other name may be one that a stranger's DNS has pointed here, to pass for the page's origin.
static bool is_own_host(const char *host)
{
    g_autofree char *uri = g_strconcat("http://", host, NULL);
    g_autofree char *name = NULL;
    if (!g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, &name, NULL, NULL))
        return false;
    const char *machine = g_get_host_name();
    g_autofree char *on_mdns = g_strdup_printf("%.*s.local", (int)strcspn(machine, "."), machine);
    return g_hostname_is_ip_address(name) || g_ascii_strcasecmp(name, "localhost") == 0 ||
           g_ascii_strcasecmp(name, machine) == 0 || g_ascii_strcasecmp(name, on_mdns) == 0;
}

// A native client may leave out both headers. A browser always sends Host, and sends Origin with
// whatever would let another page drive or read the show.
static bool is_foreign(struct lws *wsi)
{
    g_autofree char *host = request_header(wsi, WSI_TOKEN_HOST);
    g_autofree char *origin = request_header(wsi, WSI_TOKEN_ORIGIN);
    g_autofree char *own_origin = g_strconcat("http://", host, NULL);
    return (*host && !is_own_host(host)) ||
           (*origin && g_ascii_strcasecmp(origin, own_origin) != 0);
}

static const char *device_label(struct lws *wsi)
{
    static const char *const KINDS[] = {"iPad", "iPhone", "Android", "Mac", "Windows", "Linux"};
    g_autofree char *agent = request_header(wsi, WSI_TOKEN_HTTP_USER_AGENT);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (strstr(agent, KINDS[i]))
            return KINDS[i];
    }
    return "Browser";
}

static bool present_cookie(struct lws *wsi, Hub *hub, const struct sockaddr *from)
{
    g_autofree char *header = request_header(wsi, WSI_TOKEN_HTTP_COOKIE);
    g_auto(GStrv) cookies = g_strsplit(header, ";", -1);
    for (char **cookie = cookies; *cookie; cookie++) {
        if (g_str_has_prefix(g_strstrip(*cookie), COOKIE_PREFIX))
            return gate_present(hub, from, *cookie + strlen(COOKIE_PREFIX));
    }
    return false;
}

static char *pair(struct lws *wsi, Hub *hub, const struct sockaddr *from)
{
    g_autofree char *query = request_query(wsi);
    const char *secret = request_secret(query);
    g_autofree char *token = secret ? gate_pair(hub, from, secret, device_label(wsi)) : NULL;
    if (!token)
        return NULL;
    return g_strdup_printf(COOKIE_PREFIX "%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict", token,
                           COOKIE_SECONDS);
}

Verdict request_judge(struct lws *wsi, Hub *hub, const struct sockaddr *from, char **cookie)
{
    if (is_foreign(wsi))
        return gate_admits(hub, from) ? VERDICT_FOREIGN : VERDICT_STRANGER;
    // A paired device that scans the code again stays one device.
    if (!present_cookie(wsi, hub, from) && cookie)
        *cookie = pair(wsi, hub, from);
    return gate_admits(hub, from) ? VERDICT_WELCOME : VERDICT_STRANGER;
}
