// What each URL answers. All of it comes from memory: no request reads a file.
#pragma once

#include "control/hub.h"
#include "control/web/reply.h"

Reply routes_answer(Hub *hub, struct lws *wsi, const char *path);
