// HTTP requests and WebSocket frames, over a real connection to the rig's own loopback port.
#include "rig.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#define UPGRADE                                                                                    \
    "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"           \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"

enum { QUIET_TURNS = 4 };

static int connect_to(const Rig *rig)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(rig->hub->options.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(client, (struct sockaddr *)&address, sizeof address) == 0, "cannot connect");
    // Or the closed connections would use up the ports.
    setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    return client;
}

// Sends the bytes, and adds to `reply` until the server has no more to say.
static void exchange(Rig *rig, int client, const void *bytes, size_t size, GString *reply)
{
    send(client, bytes, size, MSG_DONTWAIT);
    for (int quiet = 0; quiet < QUIET_TURNS; quiet++) {
        uv_run(&rig->loop, UV_RUN_NOWAIT);
        char buffer[16384];
        for (ssize_t got; (got = recv(client, buffer, sizeof buffer, MSG_DONTWAIT)) > 0; quiet = 0)
            g_string_append_len(reply, buffer, got);
    }
}

static bool has_status(const GString *reply, const char *status)
{
    return reply->len > strlen("HTTP/1.1 ") &&
           g_str_has_prefix(reply->str + strlen("HTTP/1.1 "), status);
}

static void check_reply(const GString *reply)
{
    if (reply->len == 0)
        return;
    require(g_str_has_prefix(reply->str, "HTTP/1."), "the reply is %.200s", reply->str);
    const char *body = strstr(reply->str, "\r\n\r\n");
    require(body, "the headers do not end: %s", reply->str);
    g_autofree char *headers = g_ascii_strdown(reply->str, body - reply->str);
    require(!strstr(headers, "set-cookie"), "paired without the secret");
    g_autoptr(cJSON) json = cJSON_Parse(body);
    require(!strstr(headers, "application/json") || (json && g_utf8_validate(body, -1, NULL)),
            "the body is not JSON: %.200s", body);
}

// An input that opens with the high bit, as a whole WebSocket frame does, follows a handshake.
static bool run_web(GBytes *input)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(input, &size);
    g_autoptr(Rig) rig = rig_new();
    rig_open(rig);
    g_autoptr(GString) reply = g_string_new(NULL);
    int client = connect_to(rig);
    if (size > 0 && bytes[0] >= 0x80) {
        exchange(rig, client, UPGRADE, strlen(UPGRADE), reply);
        require(has_status(reply, "101"), "the handshake got %s", reply->str);
    }
    exchange(rig, client, bytes, size, reply);
    check_reply(reply);

    // Whatever that did, the next client is served, and another site's page is not.
    static const char FOREIGN[] = "GET /word HTTP/1.1\r\nOrigin: http://example.org\r\n\r\n";
    g_autoptr(GString) refusal = g_string_new(NULL);
    int next = connect_to(rig);
    exchange(rig, next, FOREIGN, strlen(FOREIGN), refusal);
    require(has_status(refusal, "403"), "the next client got %.200s", refusal->str);
    close(next);
    close(client);
    rig_check(rig);
    return has_status(reply, "101") || has_status(reply, "200") || has_status(reply, "303");
}

// With a mask of zeros, which leaves the payload open to mutation.
static void add_frame(GString *frames, uint8_t first, const char *payload, size_t size)
{
    g_string_append_len(frames, (char[]){(char)first, (char)(0x80 | size), 0, 0, 0, 0}, 6);
    g_string_append_len(frames, payload, (gssize)size);
}

static void seed_web(GPtrArray *seeds)
{
    static const char *const PATHS[] = {"/?HOST_INFO", "/blur/gr%61in?VALUE", "/tempo", "/main.js",
                                        "/?pair=1234"};
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_autofree char *request = g_strdup_printf(
            "GET %s HTTP/1.1\r\nHost: [::1]:80\r\nOrigin: http://[::1]:80\r\nUser-Agent: iPad\r\n"
            "Cookie: a=b; halation=00ff\r\nAccept: application/xhtml+xml\r\n\r\n",
            PATHS[i]);
        seed_text(seeds, request);
    }
    seed_text(seeds, UPGRADE);

    static const char *const TEXTS[] = {"{\"COMMAND\":\"LISTEN\",\"DATA\":\"/word\"}",
                                        "{\"COMMAND\":\"IGNORE\",\"DATA\":\"/word\"}",
                                        "{\"COMMAND\":\"PING\"}", "{\"COMMAND\":\"PREVIEW\"}"};
    GString *frames = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        add_frame(frames, 0x81, TEXTS[i], strlen(TEXTS[i]));
    add_frame(frames, 0x02, "/word\0\0\0", 8);
    add_frame(frames, 0x80, ",s\0\0wow", 8);
    g_ptr_array_add(seeds, g_string_free_to_bytes(frames));
}

const Target FUZZ_WEB = {"web", run_web, seed_web};
