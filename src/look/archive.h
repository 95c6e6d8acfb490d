// What outlives the program about versions of looks: copies of the last few that really ran, and
// marks on those that hung or crashed it. A version is known by its digest.
#pragma once

#include "look/look.h"

// Copies the files of `look`, which `watch` lists, unless they have changed since it was read.
// `roots` are the shader folders: each set of them has versions of its own.
void archive_keep(const Look *look, const char *const *roots, const Watch *watch);
// The version of that look that ran last and is not set aside; or NULL.
Look *archive_recall(const char *name, const char *const *roots);

// `cause` is such as "hung the renderer".
bool archive_set_aside(const char *digest, const char *cause, GError **error);
// Fails if this version has been set aside.
bool archive_check(const Look *look, GError **error);
