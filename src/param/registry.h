// Every parameter and action, by address and in the order declared.
#pragma once

#include "param/param.h"

enum { ADDRESS_LIMIT = 256, WILDCARD_LIMIT = 4, COMMA_LIMIT = 16 };

typedef struct {
    GPtrArray *params; // owned
    GHashTable *by_address;
    GHashTable *trunks; // every first part, as "/blur", that an address has had; to spare a search
    unsigned shape;     // goes up whenever anything is declared or removed
} Registry;

Registry *registry_new(void);
void registry_free(Registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registry, registry_free)

// Adds `prefix` + the spec's address, or redeclares it. The Param lives until it is removed.
Param *registry_declare(Registry *registry, const char *prefix, const ParamSpec *spec, void *owner);
// Declares each row, and puts its Param at the same index of `params`, unless that is NULL.
void registry_declare_table(Registry *registry, const char *prefix, const ParamSpec *table,
                            int count, void *owner, Param **params);
// Adds a Param with the declaration and value of `like`, and no owner.
Param *registry_add_copy(Registry *registry, const char *address, const Param *like);
// Removes what is below `prefix`, except the Params in the set `kept`, which may be NULL.
void registry_prune(Registry *registry, const char *prefix, GHashTable *kept);

// Addresses are in lower case.
Param *registry_find(const Registry *registry, const char *address);
// As registry_find, with an error that names the nearest match.
Param *registry_require(const Registry *registry, const char *address, GError **error);
// The parameter at an address, or those that an OSC pattern matches, actions left out.
// NULL if there are none.
GPtrArray *registry_match(const Registry *registry, const char *pattern, GError **error);
// Whether `prefix` is an address, or has any below it.
bool registry_has_branch(const Registry *registry, const char *prefix);

// An address without its prefixes /glide and /norm, and which of them it had.
typedef struct {
    const char *address;
    bool glides, normalised;
} Route;

Route address_route(const char *address);
bool address_is_pattern(const char *address);
// If `*address` lies below `prefix`, such as "/norm", steps past the prefix.
bool address_strip(const char **address, const char *prefix);
// Whether `name` can be one part of an address.
bool address_check_name(const char *name, GError **error);

// For loops: `FOR_EACH_PARAM (param, registry->params) { ... }`.
#define FOR_EACH_PARAM(param, array)                                                               \
    for (Param **at_ = (Param **)(array)->pdata, *(param) = NULL;                                  \
         at_ && at_ < (Param **)(array)->pdata + (array)->len && ((param) = *at_); at_++)
