// One TCP connection, which libwebsockets turns into an HTTP request or a WebSocket.
#pragma once

#include "control/sockets.h"
#include "control/web/reply.h"
#include "control/web/stream.h"

typedef struct {
    Hub *hub;
    GPtrArray *company; // all the clients; it takes itself out when it ends
    Endpoint address;
    HostName sender;
    struct lws *wsi;
    Reply reply;
    Stream *stream; // once it is a WebSocket
} Client;

extern const struct lws_protocols CLIENT_PROTOCOLS[];

// Takes the socket, and adds a copy of `client` to its company.
void client_adopt(const Client *client, struct lws_vhost *vhost, lws_sockfd_type socket);
void client_tick(Client *client);
