#include "control/osc_server.h"

#include "control/osc_wire.h"

#include <math.h>
#include <string.h>

enum { IPV4, IPV6, FAMILIES };
enum { PACKET_LIMIT = 65536, RECEIVE_BUFFER = 4 << 20, DELAYED_LIMIT = 4096 };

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
    int open_sockets;
    GHashTable *delayed;
    Report *report;
    OscHandler handler;
    void *user;
    char packet[PACKET_LIMIT];
};

static void run(OscServer *server, const GPtrArray *commands, const Sender *sender)
{
    g_autoptr(GPtrArray) answers = commands_new();
    server->handler(server->user, commands, answers);
    for (unsigned i = 0; i < answers->len; i++) {
        const Command *answer = answers->pdata[i];
        g_autoptr(GBytes) bytes = osc_encode(answer);
        uv_buf_t buffer =
            uv_buf_init((char *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        if (uv_udp_try_send(sender->socket, &buffer, 1,
                            (const struct sockaddr *)&sender->address) == UV_EMSGSIZE) {
            g_autofree char *message =
                g_strdup_printf("%s is too long for a packet", answer->address);
            report_mishap(server->report, message);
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
        report_mishap(server->report, error->message);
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

OscServer *osc_server_open(uv_loop_t *loop, int port, Report *report, OscHandler handler,
                           void *user, GError **error)
{
    OscServer *server = g_new0(OscServer, 1);
    server->delayed = g_hash_table_new_full(NULL, NULL, close_delayed, NULL);
    server->report = report;
    server->handler = handler;
    server->user = user;
    for (; server->open_sockets < FAMILIES; server->open_sockets++) {
        uv_udp_init(loop, &server->sockets[server->open_sockets]);
        server->sockets[server->open_sockets].data = server;
    }

    int status = listen_on_loopback(server, port);
    if (status != 0) {
        error_format(error, "cannot listen on UDP port %d: %s%s", port, uv_strerror(status),
                     status == UV_EADDRINUSE ? "; close the other program, or choose --port" : "");
        osc_server_close(server);
        return NULL;
    }
    return server;
}

static void on_closed(uv_handle_t *socket)
{
    OscServer *server = socket->data;
    if (--server->open_sockets == 0)
        g_free(server);
}

void osc_server_close(OscServer *server)
{
    g_hash_table_unref(server->delayed);
    for (int i = 0; i < FAMILIES; i++)
        uv_close((uv_handle_t *)&server->sockets[i], on_closed);
}

int osc_server_port(const OscServer *server)
{
    struct sockaddr_in address = {0};
    uv_udp_getsockname(&server->sockets[IPV4], (struct sockaddr *)&address, &(int){sizeof address});
    return g_ntohs(address.sin_port);
}
