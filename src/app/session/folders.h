// The show's folders. In each list the user's own comes first, then the shipped one.
#pragma once

#include "app/options.h"

typedef struct {
    GStrv shaders, patches, fonts;
    char *snapshots;
} Folders;

void folders_init(Folders *folders, const Options *options);
void folders_clear(Folders *folders);

// `name` with `suffix`, unless it has that already. NULL if it is not a plain name.
char *folders_file_name(const char *name, const char *suffix, GError **error);
// Ignoring letter case and how accents are stored, as some systems do.
bool folders_same_name(const char *a, const char *b);
// The path of that file in the patches folders, in any letter case; or NULL.
char *folders_find(const Folders *folders, const char *name, const char *suffix, GError **error);
// The files in `folder` that end in `suffix`, without it.
GPtrArray *folders_list(const char *folder, const char *suffix);
