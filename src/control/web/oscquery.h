// The registry as OSCQuery describes it.
#pragma once

#include "param/registry.h"

typedef enum {
    QUERY_OK = 200,
    QUERY_NO_CONTENT = 204,
    QUERY_BAD_ATTRIBUTE = 400,
    QUERY_NOT_FOUND = 404,
} QueryStatus;

// The node at `path`, or only its `attribute` unless that is "". Sets `*answer` with QUERY_OK.
QueryStatus oscquery_ask(const Registry *registry, const char *path, const char *attribute,
                         cJSON **answer);
cJSON *oscquery_host_info(int osc_port);
// A parameter's value as an OSC packet, with the type tags that its node declares.
GBytes *oscquery_encode(const Registry *registry, const Command *command);
