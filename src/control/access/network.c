#include "control/access/network.h"

#include <string.h>

enum { IPV4_BITS = 32, IPV6_BITS = 128 };

static const uint8_t *bytes_of(const Endpoint *endpoint)
{
    return endpoint->any.sa_family == AF_INET ? (const uint8_t *)&endpoint->v4.sin_addr
                                              : endpoint->v6.sin6_addr.s6_addr;
}

bool subnet_parse(const char *text, Subnet *subnet, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    bool ok = parts[0] && endpoint_parse(parts[0], &subnet->address);
    guint64 bits = ok && subnet->address.any.sa_family == AF_INET ? IPV4_BITS : IPV6_BITS;
    ok = ok && (!parts[1] || g_ascii_string_to_unsigned(parts[1], 10, 0, bits, &bits, NULL));
    subnet->bits = (int)bits;
    return ok || error_set(error, "\"%s\" is not a network such as 192.168.1.0/24", text);
}

static bool subnet_contains(const Subnet *subnet, const struct sockaddr *address)
{
    Endpoint endpoint = endpoint_of(address);
    if (endpoint.any.sa_family != subnet->address.any.sa_family)
        return false;
    const uint8_t *a = bytes_of(&endpoint);
    const uint8_t *b = bytes_of(&subnet->address);
    int whole = subnet->bits / 8;
    int rest = subnet->bits % 8;
    return memcmp(a, b, whole) == 0 && (rest == 0 || (a[whole] ^ b[whole]) >> (8 - rest) == 0);
}

bool subnets_contain(const GArray *subnets, const struct sockaddr *address)
{
    for (unsigned i = 0; i < subnets->len; i++) {
        if (subnet_contains(&g_array_index(subnets, Subnet, i), address))
            return true;
    }
    return false;
}

GArray *network_list_own(void)
{
    GArray *own = g_array_new(false, false, sizeof(Subnet));
    uv_interface_address_t *all = NULL;
    int count = 0;
    if (uv_interface_addresses(&all, &count) != 0)
        return own;
    for (int i = 0; i < count; i++) {
        Subnet subnet = {.address.v4 = all[i].address.address4};
        if (all[i].is_internal || subnet.address.any.sa_family != AF_INET)
            continue;
        subnet.bits = __builtin_popcount(all[i].netmask.netmask4.sin_addr.s_addr);
        g_array_append_val(own, subnet);
    }
    uv_free_interface_addresses(all, count);
    return own;
}

bool network_is_own(const GArray *own, const struct sockaddr *address)
{
    for (unsigned i = 0; i < own->len; i++) {
        if (subnet_contains(&(Subnet){g_array_index(own, Subnet, i).address, IPV4_BITS}, address))
            return true;
    }
    return false;
}

bool network_lists_equal(const GArray *a, const GArray *b)
{
    for (unsigned i = 0; i < a->len; i++) {
        if (!network_is_own(b, &g_array_index(a, Subnet, i).address.any))
            return false;
    }
    return a->len == b->len;
}

// An address on none of our networks comes through a router, which may be on any of them.
char *network_describe_route(const GArray *own, const struct sockaddr *address)
{
    g_autoptr(GString) direct = g_string_new(NULL);
    g_autoptr(GString) others = g_string_new("through");
    for (unsigned i = 0; i < own->len; i++) {
        const Subnet *subnet = &g_array_index(own, Subnet, i);
        HostName host = host_name(&subnet->address.any);
        g_string_append_printf(subnet_contains(subnet, address) ? direct : others, " %s/%d",
                               host.text, subnet->bits);
    }
    return g_strdup(direct->len > 0 ? direct->str : others->str);
}

char *network_find_hardware(const char *host)
{
    g_autofree char *table = NULL;
    if (!g_file_get_contents("/proc/net/arp", &table, NULL, NULL))
        return NULL;
    // The columns are the address, its type, flags of which 2 is "known", and the hardware.
    g_autofree char *escaped = g_regex_escape_string(host, -1);
    g_autofree char *row = g_strdup_printf("^%s +\\S+ +0x[26] +(\\S+)", escaped);
    g_auto(GStrv) parts = g_regex_split_simple(row, table, G_REGEX_MULTILINE, 0);
    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}
