// Addresses and ports, for the surfaces that listen.
#pragma once

#include <stdbool.h>
#include <uv.h>

enum { IPV4, IPV6, FAMILIES };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Endpoint;

// An IP address as text, with an IPv4 one in its own form even if it came mapped into IPv6.
typedef struct {
    char text[INET6_ADDRSTRLEN];
} HostName;

Endpoint endpoint_of(const struct sockaddr *address);
// An IP address of either family, with port 0.
bool endpoint_parse(const char *text, Endpoint *endpoint);
// Where to listen. IPv6 is only for senders to whom "localhost" is ::1, and stays on loopback.
Endpoint endpoint_to_listen(int family, bool lan, int port);
Endpoint endpoint_with_port(Endpoint endpoint, int port);
int endpoint_port(const Endpoint *endpoint);
HostName host_name(const struct sockaddr *address);

// A number that is free for both UDP and TCP, or 0. Bind it at once.
int port_find_free(void);
bool port_is_free_for_tcp(int port);

// A TCP port, in both families. Close it even if opening failed.
typedef struct {
    uv_tcp_t sockets[FAMILIES];
} TcpListener;

// Gives 0 or libuv's error, and puts the port that was taken in `*port`. `data` is each socket's.
int tcp_listener_open(TcpListener *listener, uv_loop_t *loop, bool lan, int *port,
                      uv_connection_cb on_connection, void *data);
void tcp_listener_close(TcpListener *listener);
