#include "control/osc_tcp.h"

#include "control/access/gate.h"
#include "control/feedback.h"
#include "control/osc_inbox.h"
#include "control/osc_stream.h"
#include "control/osc_wire.h"
#include "control/sockets.h"

enum {
    CLIENT_LIMIT = 32,
    READ_SIZE = 4096,          // small, so that a flood leaves the others their turn
    BACKLOG_LIMIT = 64 * 1024, // unsent bytes, beyond which a client is stalled
    KEEPALIVE_SECONDS = 20,
};

typedef struct {
    Hub *hub;
    TcpListener listener;
    GQueue clients; // oldest first
    char buffer[READ_SIZE];
} Server;

typedef struct {
    Peer peer;
    Server *server;
    uv_tcp_t socket;
    Endpoint address;
    OscStream stream;
} Client;

typedef struct {
    uv_write_t request;
    GBytes *frame;
} Write;

static void free_client(uv_handle_t *socket)
{
    Client *client = socket->data;
    osc_stream_clear(&client->stream);
    g_free(client->peer.name);
    g_free(client);
}

static void drop(Client *client)
{
    if (g_queue_remove(&client->server->clients, client))
        hub_leave(client->server->hub, &client->peer);
    uv_close((uv_handle_t *)&client->socket, free_client);
}

static void complain(const Client *client, const char *cause)
{
    g_autofree char *message = g_strdup_printf("%s was cut off: %s", client->peer.name, cause);
    report_mishap(client->server->hub->desk.report, message);
}

// A failure is left for the reading side to find, once it has read all that the client sent.
static void on_written(uv_write_t *request, int status G_GNUC_UNUSED)
{
    g_bytes_unref(((Write *)request)->frame);
    g_free(request);
}

static bool send_command(Peer *peer, const Command *command)
{
    Client *client = (Client *)peer;
    uv_stream_t *socket = (uv_stream_t *)&client->socket;
    if (client->stream.framing == FRAMING_UNKNOWN ||
        uv_stream_get_write_queue_size(socket) > BACKLOG_LIMIT)
        return false;
    g_autoptr(GBytes) packet = osc_encode(command);
    Write *write = g_new(Write, 1);
    write->frame = osc_stream_frame(client->stream.framing, packet);
    uv_buf_t buffer =
        uv_buf_init((char *)g_bytes_get_data(write->frame, NULL), g_bytes_get_size(write->frame));
    int status = uv_write(&write->request, socket, &buffer, 1, on_written);
    if (status != 0)
        on_written(&write->request, status);
    return status == 0;
}

static void lend_buffer(uv_handle_t *socket, size_t wanted G_GNUC_UNUSED, uv_buf_t *buffer)
{
    *buffer = uv_buf_init(((Client *)socket->data)->server->buffer, READ_SIZE);
}

static void on_packet(void *user, const uint8_t *packet, size_t size)
{
    Client *client = user;
    if (gate_admits(client->server->hub, &client->address.any))
        osc_receive(client->server->hub, &client->peer, packet, size);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer)
{
    Client *client = socket->data;
    g_autoptr(GError) error = NULL;
    if (size >= 0 && osc_stream_read(&client->stream, (const uint8_t *)buffer->base, size,
                                     on_packet, client, &error))
        return;
    if (error)
        complain(client, error->message);
    drop(client);
}

// A connection that has never spoken gives way.
static bool make_room(Server *server)
{
    if (server->clients.length < CLIENT_LIMIT)
        return true;
    for (const GList *link = server->clients.head; link; link = link->next) {
        if (((Client *)link->data)->stream.framing == FRAMING_UNKNOWN) {
            drop(link->data);
            return true;
        }
    }
    return false;
}

static bool accept_client(Client *client, uv_stream_t *listener)
{
    if (uv_accept(listener, (uv_stream_t *)&client->socket) != 0 ||
        uv_tcp_getpeername(&client->socket, &client->address.any, &(int){sizeof(Endpoint)}) != 0 ||
        !gate_admits(client->server->hub, &client->address.any))
        return false;
    HostName host = host_name(&client->address.any);
    client->peer.name = g_strdup_printf("%s (TCP)", host.text);
    if (!make_room(client->server)) {
        complain(client, "there are too many connections");
        return false;
    }
    uv_tcp_nodelay(&client->socket, true);
    uv_tcp_keepalive(&client->socket, true, KEEPALIVE_SECONDS);
    return uv_read_start((uv_stream_t *)&client->socket, lend_buffer, on_read) == 0;
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status != 0)
        return;
    Server *server = listener->data;
    Client *client = g_new(Client, 1);
    *client =
        (Client){.peer = {.wants = feedback_wants_all, .send = send_command}, .server = server};
    osc_stream_init(&client->stream);
    uv_tcp_init(listener->loop, &client->socket);
    client->socket.data = client;
    if (!accept_client(client, listener)) {
        drop(client);
        return;
    }
    g_queue_push_tail(&server->clients, client);
    hub_join(server->hub, &client->peer);
}

static void *create(Hub *hub)
{
    Server *server = g_new0(Server, 1);
    server->hub = hub;
    return server;
}

static bool open_listeners(void *self, GError **error)
{
    Server *server = self;
    HubOptions *options = &server->hub->options;

    // A port that nobody asked for is no reason to stop the show.
    if (options->tcp_port == TCP_PORT_NEXT)
        options->tcp_port = port_is_free_for_tcp(options->port + 1) ? options->port + 1 : 0;
    int status = tcp_listener_open(&server->listener, server->hub->loop, options->lan,
                                   &options->tcp_port, on_connection, server);
    return status == 0 ||
           error_set(error, "cannot listen on TCP port %d: %s; choose another --tcp-port",
                     options->tcp_port, uv_strerror(status));
}

static void drop_revoked(void *self)
{
    Server *server = self;
    for (GList *link = server->clients.head, *next = NULL; link; link = next) {
        next = link->next;
        if (!gate_admits(server->hub, &((Client *)link->data)->address.any))
            drop(link->data);
    }
}

static void close_all(void *self)
{
    Server *server = self;
    while (server->clients.head)
        drop(server->clients.head->data);
    tcp_listener_close(&server->listener);
}

const Surface OSC_TCP = {.create = create,
                         .open = open_listeners,
                         .tick = drop_revoked,
                         .close = close_all,
                         .destroy = g_free};
