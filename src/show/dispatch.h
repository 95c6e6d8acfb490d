// From a command to the parameters that it names: prefixes, wildcards, checks and /reset.
#pragma once

#include "show/show.h"

// Declares /reset.
void dispatch_init(Show *show);

// The command's address without /glide and /norm.
const char *dispatch_target(const Command *command);

// Applies a command at the show's present time. After a failure nothing has changed.
// `error` may be NULL, which spares the search for a nearest match.
bool dispatch_command(Show *show, const Command *command, GError **error);

// Adds to `answers` a command with the value of each parameter that `address` names.
bool dispatch_query(const Show *show, const char *address, GPtrArray *answers, GError **error);

// The command for "ADDRESS=VALUE", as a person types it.
Command *dispatch_parse(const Show *show, const char *assignment, GError **error);
