// Where the looks and patches that come with the program are.
#pragma once

// The path of one of their folders, such as "shaders". The caller frees it.
char *shipped_folder(const char *name);
