// Reading and writing whole files.
#pragma once

#include "base/error.h"

#include <stdint.h>

// UTF-8 text with no BOM and "\n" line ends, or NULL. The caller frees it.
char *file_read_text(const char *path, size_t limit, GError **error);

// The same for other people's code, whose comments may be in any encoding: bytes that are not UTF-8
// are replaced.
char *file_read_loose_text(const char *path, size_t limit, GError **error);
GBytes *file_read_bytes(const char *path, size_t limit, GError **error);

// The number of the line that `end` is on.
int file_line_at(const char *text, const char *end);

// With those above it. It may be there already.
bool file_make_folder(const char *folder, GError **error);

// Replaces the file atomically and durably, making its folder if need be.
bool file_write(const char *path, const void *data, size_t size, GError **error);

// Links are removed, not followed.
void file_remove_tree(const char *path);

// When it was last written, in microseconds; 0 if it is missing.
int64_t file_time(const char *path);

// A path below $XDG_STATE_HOME/halation. The caller frees it.
char *file_state_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

// The names in a folder, sorted as a person would, without hidden ones. Empty if it is missing.
GPtrArray *file_list(const char *folder);

// Whether `name` can only mean a file directly inside a folder, on any system.
bool file_check_name(const char *name, GError **error);
