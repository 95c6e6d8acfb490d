#include "control/osc_udp.h"

#include "control/access/gate.h"
#include "control/feedback.h"
#include "control/osc_inbox.h"
#include "control/osc_wire.h"
#include "control/sockets.h"

enum { PACKET_LIMIT = 65536, RECEIVE_BUFFER = 4 << 20, SENDER_LIMIT = 32 };

typedef struct {
    Hub *hub;
    uv_udp_t sockets[FAMILIES];
    GQueue senders; // the one heard last comes first
    char packet[PACKET_LIMIT];
} Server;

// One for each IP address, whatever the source port.
typedef struct {
    Peer peer;
    Hub *hub;
    uv_udp_t *socket;
    Endpoint address;
    HostName host;
} Sender;

static int send_to(const Sender *sender, int port, const Command *command)
{
    g_autoptr(GBytes) bytes = osc_encode(command);
    uv_buf_t buffer = uv_buf_init((char *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    Endpoint to = endpoint_with_port(sender->address, port);
    return uv_udp_try_send(sender->socket, &buffer, 1, &to.any);
}

// A list that is too long for a packet is passed over.
static bool feed_back(Peer *peer, const Command *command)
{
    const Sender *sender = (Sender *)peer;
    int status = send_to(sender, sender->hub->options.reply_port, command);
    return status >= 0 || status == UV_EMSGSIZE;
}

static bool answer(Peer *peer, const Command *command)
{
    const Sender *sender = (Sender *)peer;
    int status = send_to(sender, peer->source_port, command);
    if (status == UV_EMSGSIZE) {
        g_autofree char *message = g_strdup_printf("%s is too long for a packet", command->address);
        report_mishap(sender->hub->desk.report, message);
    }
    return status >= 0;
}

static void dismiss(Server *server, GList *link)
{
    Sender *sender = link->data;
    g_queue_delete_link(&server->senders, link);
    hub_leave(server->hub, &sender->peer);
    g_free(sender->peer.name);
    g_free(sender);
}

static Sender *welcome(Server *server, uv_udp_t *socket, const struct sockaddr *from)
{
    if (server->senders.length == SENDER_LIMIT)
        dismiss(server, server->senders.tail);
    Hub *hub = server->hub;
    Sender *sender = g_new(Sender, 1);
    *sender = (Sender){{.answer = answer}, hub, socket, endpoint_of(from), host_name(from)};
    sender->peer.name = g_strdup_printf("%s (UDP)", sender->host.text);
    bool would_feed_itself = hub->options.reply_port == hub->options.port && gate_is_own(hub, from);
    if (hub->options.reply_port != 0 && !would_feed_itself) {
        sender->peer.wants = feedback_wants_all;
        sender->peer.send = feed_back;
    }
    g_queue_push_head(&server->senders, sender);
    hub_join(hub, &sender->peer);
    return sender;
}

static Sender *sender_at(Server *server, uv_udp_t *socket, const struct sockaddr *from)
{
    HostName host = host_name(from);
    for (GList *link = server->senders.head; link; link = link->next) {
        if (g_str_equal(((Sender *)link->data)->host.text, host.text)) {
            g_queue_unlink(&server->senders, link);
            g_queue_push_head_link(&server->senders, link);
            return link->data;
        }
    }
    return welcome(server, socket, from);
}

static void lend_buffer(uv_handle_t *socket, size_t wanted G_GNUC_UNUSED, uv_buf_t *buffer)
{
    *buffer = uv_buf_init(((Server *)socket->data)->packet, PACKET_LIMIT);
}

static void on_packet(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags G_GNUC_UNUSED)
{
    Server *server = socket->data;
    if (size <= 0 || !gate_admits(server->hub, from))
        return;
    Sender *sender = sender_at(server, socket, from);
    Endpoint source = endpoint_of(from);
    sender->peer.source_port = endpoint_port(&source);
    osc_receive(server->hub, &sender->peer, buffer->base, size);
}

// With no SO_REUSEADDR, which would let two programs share the port in silence.
static int listen_on(Server *server, int family)
{
    const HubOptions *options = &server->hub->options;
    uv_udp_t *socket = &server->sockets[family];
    Endpoint address = endpoint_to_listen(family, options->lan, options->port);
    int status = uv_udp_bind(socket, &address.any, 0);
    if (status != 0)
        return status;
    uv_recv_buffer_size((uv_handle_t *)socket, &(int){RECEIVE_BUFFER});
    return uv_udp_recv_start(socket, lend_buffer, on_packet);
}

static void *create(Hub *hub)
{
    Server *server = g_new0(Server, 1);
    server->hub = hub;
    return server;
}

static bool open_sockets(void *self, GError **error)
{
    Server *server = self;
    HubOptions *options = &server->hub->options;
    for (int i = 0; i < FAMILIES; i++) {
        uv_udp_init(server->hub->loop, &server->sockets[i]);
        server->sockets[i].data = server;
    }
    if (options->port == 0)
        options->port = port_find_free();
    if (options->port == 0)
        return error_set(error, "cannot find a free port");

    // A machine need not have IPv6, but if another program has the port there, it would get some
    // of our messages.
    int status = listen_on(server, IPV4);
    if (status == 0 && listen_on(server, IPV6) == UV_EADDRINUSE)
        status = UV_EADDRINUSE;
    return status == 0 ||
           error_set(error, "cannot listen on UDP port %d: %s%s", options->port,
                     uv_strerror(status),
                     status == UV_EADDRINUSE ? "; close the other program, or choose --port" : "");
}

static void dismiss_revoked(void *self)
{
    Server *server = self;
    for (GList *link = server->senders.head, *next = NULL; link; link = next) {
        next = link->next;
        if (!gate_admits(server->hub, &((Sender *)link->data)->address.any))
            dismiss(server, link);
    }
}

static void close_sockets(void *self)
{
    Server *server = self;
    while (server->senders.head)
        dismiss(server, server->senders.head);
    for (int i = 0; i < FAMILIES; i++)
        uv_close((uv_handle_t *)&server->sockets[i], NULL);
}

const Surface OSC_UDP = {.create = create,
                         .open = open_sockets,
                         .tick = dismiss_revoked,
                         .close = close_sockets,
                         .destroy = g_free};
