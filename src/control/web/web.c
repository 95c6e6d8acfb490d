#include "control/web/web.h"

#include "control/access/gate.h"
#include "control/web/client.h"

#include <fcntl.h>

enum {
    CLIENTS_PER_SENDER = 64,
    DISTANT_CLIENTS = 192, // past this only this machine gets in, so the operator always can
    CLIENT_LIMIT = DISTANT_CLIENTS + CLIENTS_PER_SENDER,
    SPARE_FILES = 16,
    HEADER_LIMIT = 16384,
    SEND_BUFFER = 65536, // small, so that a client that stalls does not wake to old values
};

// A client that has gone without a word, as a tablet out of range does, is let go.
static const lws_retry_bo_t IDLE_POLICY = {.secs_since_valid_ping = 30,
                                           .secs_since_valid_hangup = 120};

typedef struct {
    Hub *hub;
    TcpListener listener;
    struct lws_context *context;
    struct lws_vhost *vhost;
    GPtrArray *clients;
} Web;

static bool has_room(const Web *web, const Client *newcomer)
{
    unsigned from_sender = 0;
    for (unsigned i = 0; i < web->clients->len; i++) {
        const Client *client = web->clients->pdata[i];
        from_sender += g_str_equal(client->sender.text, newcomer->sender.text);
    }
    bool is_local = gate_is_own(web->hub, &newcomer->address.any);
    return from_sender < CLIENTS_PER_SENDER &&
           web->clients->len < (is_local ? CLIENT_LIMIT : DISTANT_CLIENTS);
}

static void hand_over(Web *web, uv_tcp_t *connection)
{
    Client client = {.hub = web->hub, .company = web->clients};
    struct sockaddr *address = &client.address.any;
    uv_os_fd_t socket = 0;
    if (uv_tcp_getpeername(connection, address, &(int){sizeof client.address}) != 0 ||
        uv_fileno((uv_handle_t *)connection, &socket) != 0)
        return;
    client.sender = host_name(address);
    uv_tcp_nodelay(connection, true);
    uv_send_buffer_size((uv_handle_t *)connection, &(int){SEND_BUFFER});
    // libuv closes its own descriptor with the handle.
    int copy = has_room(web, &client) ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0)
        client_adopt(&client, web->vhost, copy);
}

static void free_handle(uv_handle_t *handle)
{
    g_free(handle);
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status != 0)
        return;
    uv_tcp_t *connection = g_new(uv_tcp_t, 1);
    uv_tcp_init(listener->loop, connection);
    if (uv_accept(listener, (uv_stream_t *)connection) == 0)
        hand_over(listener->data, connection);
    uv_close((uv_handle_t *)connection, free_handle);
}

static bool start_listening(Web *web, GError **error)
{
    HubOptions *options = &web->hub->options;
    int status = tcp_listener_open(&web->listener, web->hub->loop, options->lan, &options->port,
                                   on_connection, web);
    return status == 0 ||
           error_set(error, "cannot listen on TCP port %d: %s%s", options->port,
                     uv_strerror(status),
                     status == UV_EADDRINUSE ? "; close the other program, or choose --port" : "");
}

static bool start_library(Web *web, GError **error)
{
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .foreign_loops = (void *[]){web->hub->loop},
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = CLIENT_PROTOCOLS,
        .max_http_header_data = HEADER_LIMIT,
        .fd_limit_per_thread = CLIENT_LIMIT + SPARE_FILES,
        .retry_and_idle_policy = &IDLE_POLICY,
        .pcontext = &web->context,
        .gid = -1,
        .uid = -1,
    };
    web->context = lws_create_context(&info);
    web->vhost = web->context ? lws_create_vhost(web->context, &info) : NULL;
    return web->vhost || error_set(error, "cannot start libwebsockets; it needs its libuv plugin");
}

static void *create(Hub *hub)
{
    Web *web = g_new(Web, 1);
    *web = (Web){.hub = hub, .clients = g_ptr_array_new()};
    return web;
}

static bool open_server(void *self, GError **error)
{
    Web *web = self;
    return start_listening(web, error) && start_library(web, error);
}

static void tick(void *self)
{
    Web *web = self;
    for (unsigned i = web->clients->len; i-- > 0;) // backwards, since a client may end
        client_tick(web->clients->pdata[i]);
}

static void close_server(void *self)
{
    Web *web = self;
    tcp_listener_close(&web->listener);
    if (web->context)
        lws_context_destroy(web->context);
}

static void destroy(void *self)
{
    Web *web = self;
    // On a loop that is not its own, the library needs a second call once its handles are gone.
    if (web->context)
        lws_context_destroy(web->context);
    g_ptr_array_unref(web->clients);
    g_free(web);
}

const Surface WEB = {
    .create = create, .open = open_server, .tick = tick, .close = close_server, .destroy = destroy};
