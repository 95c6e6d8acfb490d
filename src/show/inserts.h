// The slots for shaders other than the look: a backdrop, a transition and the effect chain. Each
// has the addresses of the shader that it holds, and of no other.
#pragma once

#include "show/library.h"
#include "show/look_state.h"

enum { INSERT_SHADER, INSERT_NEXT, INSERT_PREV, INSERT_MIX, INSERT_BYPASS, INSERT_CONTROLS };

// A shader that a patch has taken out. It has no addresses any more, and fades away as it was.
typedef struct {
    Scene *scene; // or NULL
    Fade fade;    // of its mix, to 0
} Parting;

typedef struct {
    char prefix[16]; // such as "/fx/1"
    LookKind kind;
    Param *controls[INSERT_CONTROLS]; // a transition has no mix or bypass
    LookState *state;                 // NULL while it is empty
    Parting parting;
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
// Call before a patch fills the slots, to note what they show; and after it has set their values,
// with what inserts_fill returned. Where one shader replaces another, each has half of the time.
void inserts_prepare_fade(Inserts *inserts, double now);
void inserts_fade(Inserts *inserts, unsigned refilled, double start, double end);
void inserts_shift(Inserts *inserts, const Shift *shift);
void inserts_settle(Inserts *inserts, double now);
bool inserts_have_moving_rate(const Inserts *inserts, double time);

// The slot of which `address` would be an input, or -1. `name` gets what follows the prefix.
int inserts_find_input(const Inserts *inserts, const char *address, const char **name);

// Fills in the frame's inserts, for a frame that has its looks. `progress` is the transition's.
void inserts_evaluate(const Inserts *inserts, double time, bool still, float progress,
                      Frame *frame);
