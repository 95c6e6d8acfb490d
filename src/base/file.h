// Reading and writing whole files.
#pragma once

#include "base/error.h"

// UTF-8 text with no BOM and "\n" line ends, or NULL. The caller frees it.
char *file_read_text(const char *path, size_t limit, GError **error);

// Replaces the file atomically and durably, making its folder if need be.
bool file_write(const char *path, const void *data, size_t size, GError **error);

// The names in a folder, sorted as a person would, without hidden ones. Empty if it is missing.
GPtrArray *file_list(const char *folder);

// Whether `name` can only mean a file directly inside a folder, on any system.
bool file_check_name(const char *name, GError **error);
