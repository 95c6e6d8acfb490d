// Where looks and their parts are found on disk.
#pragma once

#include "base/error.h"
#include "base/watch.h"

enum { LOOK_FILE_LIMIT = 1024 * 1024, IMAGE_FILE_LIMIT = 64 * 1024 * 1024 };

// One reading of a look's files.
typedef struct {
    const char *const *roots; // the shader folders, the user's first; NULL-terminated
    Watch *watch;             // learns each path that was tried; may be NULL
    GChecksum *digest;        // of everything read
} LookFiles;

// The path of `name`, beside the file `from` or else in a root; or NULL.
char *look_files_find(LookFiles *files, const char *from, const char *name, GError **error);
char *look_files_read(LookFiles *files, const char *path, GError **error);
// For ISF and Shadertoy files; see file_read_loose_text.
char *look_files_read_loosely(LookFiles *files, const char *path, GError **error);
GBytes *look_files_read_image(LookFiles *files, const char *path, GError **error);
// The file beside `path` with its name and that suffix, in either case; or NULL.
char *look_files_sibling(LookFiles *files, const char *path, const char *suffix);

// Each NAME/look.json, NAME.frag and Shadertoy NAME.glsl in `root`; then each NAME.fs there or in
// the folders below. `watch`, if given, learns where others may appear.
GPtrArray *look_files_list(const char *root, Watch *watch);
// The name of the look at one of those paths: color_bars for "Color Bars.fs".
char *look_files_name(const char *path);
