// Failures are a GError whose message is ready for the performer: "file:line: cause".
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sets `*error`, unless `error` is NULL.
void error_format(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For `return error_set(error, "...")` in a function that answers with a bool.
#define error_set(...) (error_format(__VA_ARGS__), false)
