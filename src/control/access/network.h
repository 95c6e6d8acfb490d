// The networks that this machine is on.
#pragma once

#include "base/error.h"
#include "control/sockets.h"

typedef struct {
    Endpoint address;
    int bits;
} Subnet;

// "192.0.2.0/24", or one address.
bool subnet_parse(const char *text, Subnet *subnet, GError **error);
bool subnets_contain(const GArray *subnets, const struct sockaddr *address);

// The machine's own IPv4 addresses that are up, each with its network, as an array of Subnet.
// Loopback is left out.
GArray *network_list_own(void);
bool network_lists_equal(const GArray *a, const GArray *b);
bool network_is_own(const GArray *own, const struct sockaddr *address);
// A text that changes when `address` comes to lie on another network. The caller frees it.
char *network_describe_route(const GArray *own, const struct sockaddr *address);
// The hardware address of the neighbour at `host`, where the system tells; or NULL.
char *network_find_hardware(const char *host);
