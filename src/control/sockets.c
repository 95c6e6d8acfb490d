#include "control/sockets.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

enum { PORT_ATTEMPTS = 100 };

Endpoint endpoint_of(const struct sockaddr *address)
{
    Endpoint endpoint = {.v6 = {0}};
    memcpy(&endpoint, address,
           address->sa_family == AF_INET6 ? sizeof endpoint.v6 : sizeof endpoint.v4);
    if (address->sa_family != AF_INET6 || !IN6_IS_ADDR_V4MAPPED(&endpoint.v6.sin6_addr))
        return endpoint;
    Endpoint plain = {.v4 = {.sin_family = AF_INET, .sin_port = endpoint.v6.sin6_port}};
    memcpy(&plain.v4.sin_addr, &endpoint.v6.sin6_addr.s6_addr[12], sizeof plain.v4.sin_addr);
    return plain;
}

bool endpoint_parse(const char *text, Endpoint *endpoint)
{
    return uv_ip4_addr(text, 0, &endpoint->v4) == 0 || uv_ip6_addr(text, 0, &endpoint->v6) == 0;
}

Endpoint endpoint_to_listen(int family, bool lan, int port)
{
    Endpoint endpoint;
    endpoint_parse(family == IPV6 ? "::1" : lan ? "0.0.0.0" : "127.0.0.1", &endpoint);
    return endpoint_with_port(endpoint, port);
}

// Both families keep the port in the same place.
Endpoint endpoint_with_port(Endpoint endpoint, int port)
{
    endpoint.v4.sin_port = g_htons(port);
    return endpoint;
}

int endpoint_port(const Endpoint *endpoint)
{
    return g_ntohs(endpoint->v4.sin_port);
}

HostName host_name(const struct sockaddr *address)
{
    HostName name = {""};
    Endpoint endpoint = endpoint_of(address);
    uv_ip_name(&endpoint.any, name.text, sizeof name.text);
    return name;
}

// The port that a socket for every address of the machine could take, or 0.
static int probe(int type, int port)
{
    int fd = socket(AF_INET6, type, 0);
    bool is_dual = fd >= 0;
    if (is_dual)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    else
        fd = socket(AF_INET, type, 0);
    if (fd < 0)
        return 0;
    // As a listener does, or the connections of the last run would count for a minute.
    if (type == SOCK_STREAM && port != 0)
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    Endpoint endpoint;
    endpoint_parse(is_dual ? "::" : "0.0.0.0", &endpoint);
    endpoint = endpoint_with_port(endpoint, port);
    socklen_t size = is_dual ? sizeof endpoint.v6 : sizeof endpoint.v4;
    bool is_free = bind(fd, &endpoint.any, size) == 0 && getsockname(fd, &endpoint.any, &size) == 0;
    close(fd);
    return is_free ? endpoint_port(&endpoint) : 0;
}

bool port_is_free_for_tcp(int port)
{
    return port <= G_MAXUINT16 && probe(SOCK_STREAM, port) == port;
}

int port_find_free(void)
{
    for (int i = 0; i < PORT_ATTEMPTS; i++) {
        int port = probe(SOCK_STREAM, 0);
        if (port != 0 && probe(SOCK_DGRAM, port) == port)
            return port;
    }
    return 0;
}

static int listen_at(uv_tcp_t *socket, Endpoint address, uv_connection_cb on_connection)
{
    int status = uv_tcp_bind(socket, &address.any, 0);
    return status != 0 ? status : uv_listen((uv_stream_t *)socket, SOMAXCONN, on_connection);
}

int tcp_listener_open(TcpListener *listener, uv_loop_t *loop, bool lan, int *port,
                      uv_connection_cb on_connection, void *data)
{
    uv_tcp_t *sockets = listener->sockets;
    for (int i = 0; i < FAMILIES; i++) {
        uv_tcp_init(loop, &sockets[i]);
        sockets[i].data = data;
    }
    int status = listen_at(&sockets[IPV4], endpoint_to_listen(IPV4, lan, *port), on_connection);
    if (status != 0)
        return status;
    Endpoint taken;
    uv_tcp_getsockname(&sockets[IPV4], &taken.any, &(int){sizeof taken});
    *port = endpoint_port(&taken);
    // A machine need not have IPv6.
    listen_at(&sockets[IPV6], endpoint_to_listen(IPV6, lan, *port), on_connection);
    return 0;
}

void tcp_listener_close(TcpListener *listener)
{
    for (int i = 0; i < FAMILIES; i++)
        uv_close((uv_handle_t *)&listener->sockets[i], NULL);
}
