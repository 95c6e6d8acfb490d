// One line that declares a uniform: `uniform float level = 0.5; // [0, 1] How green it is`.
#pragma once

#include "param/param.h"

typedef struct {
    char *name;
    char *place;    // "file:line"
    int count;      // of numbers; 0 for a sampler
    bool has_value; // false for a bare `uniform float level;`
    ParamSpec spec; // as a parameter, with no address; its help is owned
} Uniform;

// `code` is the line without its comments, and `comment` is what followed its "//", or "".
Uniform *uniform_parse(const char *code, const char *comment, const char *place, GError **error);
void uniform_free(Uniform *uniform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Uniform, uniform_free)

// The declaration without its value, so that editing a default recompiles nothing.
char *uniform_to_glsl(const Uniform *uniform);
