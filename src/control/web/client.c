#include "control/web/client.h"

#include "control/access/gate.h"
#include "control/web/request.h"
#include "control/web/routes.h"

static bool answer_request(Client *client, const char *path)
{
    g_autofree char *cookie = NULL;
    Verdict verdict = request_judge(client->wsi, client->hub, &client->address.any, &cookie);
    if (verdict == VERDICT_STRANGER || client->reply.status != 0)
        return false;
    client->reply =
        verdict == VERDICT_WELCOME
            ? routes_answer(client->hub, client->wsi, path)
            : reply_of_text(HTTP_STATUS_FORBIDDEN,
                            "Open Halation directly, by its IP address or localhost.\n");
    client->reply.cookie = g_steal_pointer(&cookie);
    return reply_start(&client->reply, client->wsi);
}

static bool may_upgrade(Client *client, const char *protocol)
{
    return g_ascii_strcasecmp(protocol, "websocket") == 0 &&
           request_judge(client->wsi, client->hub, &client->address.any, NULL) == VERDICT_WELCOME;
}

static void client_free(Client *client)
{
    lws_set_opaque_user_data(client->wsi, NULL);
    g_ptr_array_remove_fast(client->company, client);
    g_clear_pointer(&client->stream, stream_free);
    reply_clear(&client->reply);
    g_free(client);
}

// False closes the connection.
static bool handle(Client *client, enum lws_callback_reasons reason, const void *data, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return answer_request(client, data);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return reply_continue(&client->reply, client->wsi);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return may_upgrade(client, data);
    case LWS_CALLBACK_ESTABLISHED:
        client->stream = stream_new(client->hub, client->wsi, client->sender.text);
        return true;
    case LWS_CALLBACK_RECEIVE:
        return gate_admits(client->hub, &client->address.any) &&
               stream_receive(client->stream, data, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return stream_write(client->stream);
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        client_free(client);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user G_GNUC_UNUSED,
                    void *data, size_t size)
{
    Client *client = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    return !client || handle(client, reason, data, size) ? 0 : -1;
}

const struct lws_protocols CLIENT_PROTOCOLS[] = {{.name = "oscquery", .callback = on_event}, {0}};

void client_adopt(const Client *client, struct lws_vhost *vhost, lws_sockfd_type socket)
{
    struct lws *wsi = lws_adopt_socket_vhost(vhost, socket);
    if (!wsi)
        return;
    Client *adopted = g_memdup2(client, sizeof *client);
    adopted->wsi = wsi;
    lws_set_opaque_user_data(wsi, adopted);
    g_ptr_array_add(adopted->company, adopted);
}

void client_tick(Client *client)
{
    if (!client->stream)
        return;
    // A device that is revoked while it only listens must stop hearing, too.
    if (gate_admits(client->hub, &client->address.any))
        stream_tick(client->stream);
    else
        lws_set_timeout(client->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}
