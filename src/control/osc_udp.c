#include "control/osc_udp.h"

#include "control/osc_wire.h"

#include <math.h>
#include <string.h>

enum { IPV4, IPV6, FAMILIES };
enum { PACKET_LIMIT = 65536, RECEIVE_BUFFER = 4 << 20, DELAYED_LIMIT = 4096 };

typedef struct OscServer OscServer;

typedef struct {
    uv_udp_t *socket;
    struct sockaddr_storage address;
} Sender;

// A bundle that is dated a little ahead.
typedef struct {
    uv_timer_t timer;
    OscServer *server;
    Sender sender;
    GPtrArray *commands;
} Delayed;

struct OscServer {
    uv_udp_t sockets[FAMILIES];
    GHashTable *delayed;
    Hub *hub;
    char packet[PACKET_LIMIT];
};

static void run(OscServer *server, const GPtrArray *commands, const Sender *sender)
{
    g_autoptr(GPtrArray) answers = commands_new();
    hub_submit(server->hub, &(Peer){.name = "UDP"}, commands, answers);
    for (unsigned i = 0; i < answers->len; i++) {
        const Command *answer = answers->pdata[i];
        g_autoptr(GBytes) bytes = osc_encode(answer);
        uv_buf_t buffer =
            uv_buf_init((char *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        if (uv_udp_try_send(sender->socket, &buffer, 1,
                            (const struct sockaddr *)&sender->address) == UV_EMSGSIZE) {
            g_autofree char *message =
                g_strdup_printf("%s is too long for a packet", answer->address);
            report_mishap(server->hub->desk.report, message);
        }
    }
}

static void free_delayed(uv_handle_t *timer)
{
    Delayed *delayed = timer->data;
    g_ptr_array_unref(delayed->commands);
    g_free(delayed);
}

static void close_delayed(void *delayed)
{
    uv_close((uv_handle_t *)&((Delayed *)delayed)->timer, free_delayed);
}

static void on_due(uv_timer_t *timer)
{
    Delayed *delayed = timer->data;
    run(delayed->server, delayed->commands, &delayed->sender);
    g_hash_table_remove(delayed->server->delayed, delayed);
}

static void delay(OscServer *server, const Batch *batch, const Sender *sender)
{
    Delayed *delayed = g_new(Delayed, 1);
    *delayed = (Delayed){
        .server = server, .sender = *sender, .commands = g_ptr_array_ref(batch->commands)};
    uv_update_time(sender->socket->loop); // or a long turn of the loop would make this early
    uv_timer_init(sender->socket->loop, &delayed->timer);
    delayed->timer.data = delayed;
    uv_timer_start(&delayed->timer, on_due, (uint64_t)ceil(batch->delay * 1000), 0);
    g_hash_table_add(server->delayed, delayed);
}

static void lend_buffer(uv_handle_t *socket, size_t wanted G_GNUC_UNUSED, uv_buf_t *buffer)
{
    *buffer = uv_buf_init(((OscServer *)socket->data)->packet, PACKET_LIMIT);
}

static void on_packet(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags G_GNUC_UNUSED)
{
    if (size <= 0)
        return;
    OscServer *server = socket->data;
    Sender sender = {.socket = socket};
    memcpy(&sender.address, from,
           from->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6));

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) batches = osc_decode((const uint8_t *)buffer->base, size, &error);
    if (error)
        report_mishap(server->hub->desk.report, error->message);
    for (unsigned i = 0; i < batches->len; i++) {
        const Batch *batch = &g_array_index(batches, Batch, i);
        if (batch->delay > 0 && g_hash_table_size(server->delayed) < DELAYED_LIMIT)
            delay(server, batch, &sender);
        else
            run(server, batch->commands, &sender);
    }
}

// With no SO_REUSEADDR, which would let two programs share the port in silence.
static int listen_on(uv_udp_t *socket, const void *address)
{
    int status = uv_udp_bind(socket, address, 0);
    if (status != 0)
        return status;
    uv_recv_buffer_size((uv_handle_t *)socket, &(int){RECEIVE_BUFFER});
    return uv_udp_recv_start(socket, lend_buffer, on_packet);
}

static int listen_on_loopback(OscServer *server, int port)
{
    struct sockaddr_in v4;
    uv_ip4_addr("127.0.0.1", port, &v4);
    int status = listen_on(&server->sockets[IPV4], &v4);
    if (status != 0)
        return status;
    // For senders to whom "localhost" is ::1. A machine need not have IPv6, but if another program
    // has the chosen port there, it would get those senders' messages.
    struct sockaddr_in6 v6;
    uv_ip6_addr("::1", osc_server_port(server), &v6);
    status = listen_on(&server->sockets[IPV6], &v6);
    return status == UV_EADDRINUSE && port != 0 ? status : 0;
}

static void *create(Hub *hub)
{
    OscServer *server = g_new0(OscServer, 1);
    server->hub = hub;
    return server;
}

static bool open_sockets(void *self, GError **error)
{
    OscServer *server = self;
    HubOptions *options = &server->hub->options;
    server->delayed = g_hash_table_new_full(NULL, NULL, close_delayed, NULL);
    for (int i = 0; i < FAMILIES; i++) {
        uv_udp_init(server->hub->loop, &server->sockets[i]);
        server->sockets[i].data = server;
    }

    struct sockaddr_in v4;
    uv_ip4_addr("127.0.0.1", options->port, &v4);
    int status = listen_on(&server->sockets[IPV4], &v4);
    if (status != 0)
        return error_set(
            error, "cannot listen on UDP port %d: %s%s", options->port, uv_strerror(status),
            status == UV_EADDRINUSE ? "; close the other program, or choose --port" : "");
    uv_udp_getsockname(&server->sockets[IPV4], (struct sockaddr *)&v4, &(int){sizeof v4});
    options->port = g_ntohs(v4.sin_port);
    // For senders to whom "localhost" is ::1. A machine need not have IPv6, so this may fail.
    struct sockaddr_in6 v6;
    uv_ip6_addr("::1", options->port, &v6);
    listen_on(&server->sockets[IPV6], &v6);
    return true;
}

static void close_sockets(void *self)
{
    OscServer *server = self;
    g_hash_table_unref(server->delayed);
    for (int i = 0; i < FAMILIES; i++)
        uv_close((uv_handle_t *)&server->sockets[i], NULL);
}

const Surface OSC_UDP = {
    .create = create, .open = open_sockets, .close = close_sockets, .destroy = g_free};
