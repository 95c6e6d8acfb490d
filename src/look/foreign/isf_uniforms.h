// What all the passes of an ISF shader are given. Its inputs become the look's parameters and
// images, and the pictures that it reads settle the look's kind.
#pragma once

#include "look/foreign/isf_header.h"

typedef struct {
    // The caller fills in these.
    Look *look;
    const IsfHeader *header;
    const char *vertex, *vertex_path; // or NULL

    const char *pictures[2]; // the names of the images that take them
    GArray *bindings;
    GString *declarations; // in GLSL
    GHashTable *declared;  // the author's names
} IsfUniforms;

// The caller clears them, even after a failure.
bool isf_uniforms_gather(IsfUniforms *uniforms, LookFiles *files, GError **error);
void isf_uniforms_clear(IsfUniforms *uniforms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IsfUniforms, isf_uniforms_clear)

// What a name of the author's is called in GLSL. The look owns it.
const char *isf_glsl_name(const IsfUniforms *uniforms, const char *name);
// Returns that name, or NULL if it has been declared already: the first counts.
const char *isf_declare(IsfUniforms *uniforms, const char *type, const char *name);
