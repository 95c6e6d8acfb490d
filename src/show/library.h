// Every look, effect and transition that has been read, whether or not it has addresses yet.
#pragma once

#include "look/look.h"

// What a slot holds when it is empty.
#define NO_SHADER "none"

typedef struct {
    Look *look;
    bool is_ready; // the renderer can draw it
} Holding;

typedef struct {
    GHashTable *holdings;         // name to Holding
    GPtrArray *names[LOOK_KINDS]; // in the order of arrival, so that indexes keep their meaning
} Library;

void library_init(Library *library);
void library_clear(Library *library);

// Adds a shader, or a new version of one. Returns whether the lists of names have changed.
bool library_put(Library *library, Look *look, bool is_ready);
const Holding *library_find(const Library *library, const char *name);
// The names of one kind, as the choices of a parameter.
GPtrArray *library_choices(const Library *library, LookKind kind, bool may_be_empty);
