// The slots for shaders other than the look: a backdrop, a transition and the effect chain. Each
// has the addresses of the shader that it holds, and of no other.
#pragma once

#include "show/library.h"
#include "show/look_state.h"

enum { INSERT_SHADER, INSERT_NEXT, INSERT_PREV, INSERT_MIX, INSERT_BYPASS, INSERT_CONTROLS };

typedef struct {
    char prefix[16]; // such as "/fx/1"
    LookKind kind;
    Param *controls[INSERT_CONTROLS]; // a transition has no mix or bypass
    LookState *state;                 // NULL while it is empty
} Insert;

typedef struct {
    Insert slots[INSERT_COUNT];
    Registry *registry;
    const Library *library;
    Modulation *modulation;
} Inserts;

void inserts_init(Inserts *inserts, Registry *registry, const Library *library,
                  Modulation *modulation);
void inserts_clear(Inserts *inserts);
// Call when the library's names have changed.
void inserts_list_choices(Inserts *inserts);

// Gives each slot the addresses of the shader that it names. Returns a bit for each slot that has
// been given another shader.
unsigned inserts_fill(Inserts *inserts);
void inserts_settle(Inserts *inserts, double now);
bool inserts_have_moving_rate(const Inserts *inserts, double time);

// The slot of which `address` would be an input, or -1. `name` gets what follows the prefix.
int inserts_find_input(const Inserts *inserts, const char *address, const char **name);

// Fills in the frame's inserts, for a frame that has its looks. `progress` is the transition's.
void inserts_evaluate(const Inserts *inserts, double time, bool still, float progress,
                      Frame *frame);
