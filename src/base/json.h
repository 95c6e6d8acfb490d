// JSON as people write it: with comments and trailing commas, keys in any case, and errors that
// give a line and a column.
#pragma once

#include "base/error.h"

#include <cJSON.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// Immutable and reference counted.
typedef struct {
    cJSON *root;
    char *path, *text;
    GHashTable *places; // each node's line and column
} Json;

// `path` and `first_line` say where `text` came from.
Json *json_parse(const char *text, const char *path, int first_line, GError **error);
Json *json_read(const char *path, size_t limit, GError **error);
Json *json_ref(Json *json);
void json_unref(Json *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_unref)

// Puts "file:line:column: " before the message in `*error`. Returns false.
bool json_locate(const Json *json, const cJSON *node, GError **error);
#define json_fail(json, node, error, ...)                                                          \
    (error_format(error, __VA_ARGS__), json_locate(json, node, error), false)

// Fails unless `node` is an object whose keys are all among the NULL-terminated `known`.
bool json_check_keys(const Json *json, const cJSON *node, const char *const *known, GError **error);

// Indented by two spaces, with a final newline. The caller frees it.
char *json_print(const cJSON *node);
// On one line, with no end.
char *json_print_line(const cJSON *node);

// The text at `key`, or `otherwise` if there is none. `object` may be NULL.
const char *json_text_at(const cJSON *object, const char *key, const char *otherwise);
