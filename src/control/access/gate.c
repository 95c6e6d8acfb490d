#include "control/access/gate.h"

static void *create(Hub *hub G_GNUC_UNUSED)
{
    return NULL;
}

const Surface GATE = {.create = create, .destroy = g_free};

bool gate_admits(Hub *hub G_GNUC_UNUSED, const struct sockaddr *from)
{
    return gate_is_local(from);
}

bool gate_is_local(const struct sockaddr *from)
{
    char name[64];
    uv_ip_name(from, name, sizeof name);
    return g_str_has_prefix(name, "127.") || g_str_equal(name, "::1");
}

char *gate_pair(Hub *hub G_GNUC_UNUSED, const struct sockaddr *from G_GNUC_UNUSED,
                const char *secret G_GNUC_UNUSED, const char *label G_GNUC_UNUSED)
{
    return NULL;
}

bool gate_present(Hub *hub G_GNUC_UNUSED, const struct sockaddr *from G_GNUC_UNUSED,
                  const char *token G_GNUC_UNUSED)
{
    return false;
}

bool gate_is_own(Hub *hub G_GNUC_UNUSED, const struct sockaddr *from)
{
    return gate_is_local(from);
}
