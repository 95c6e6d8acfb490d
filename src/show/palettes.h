// A look's palettes as parameters, and the fields that follow the chosen one.
#pragma once

#include "look/look.h"
#include "param/registry.h"
#include "show/timeline.h"

// All zero for a look with no palettes.
typedef struct {
    Param *choice;     // its choices are every palette's name
    Param *cycle;      // the names that the walk goes through
    GPtrArray *fields; // the look's Params that follow the palette
    GPtrArray *table;  // of Param: a row for each choice, a column for each field
    char *showing;     // the palette that the fields have, or are fading to
    Timeline change;   // to `showing`
} Palettes;

// What a patch adds to a look's palettes.
typedef struct {
    GPtrArray *names;
    GPtrArray *fields; // that none of the look's own palettes sets, such as "/grain"
} Additions;

Additions additions_new(void);
void additions_clear(Additions *added);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Additions, additions_clear)

// Whether the look's parameter at `index` follows the palette.
bool palettes_govern(const Look *look, const Additions *added, int index);
// The setting "/palette" or "/palette_cycle", as a look with palettes has it, or else NULL.
const ParamSpec *palettes_find_setting(const char *address);

// `params` are the look's, as declared. Each Param declared is put in `declared`.
void palettes_declare(Palettes *palettes, Registry *registry, const Look *look, Param **params,
                      const Additions *added, GHashTable *declared);
void palettes_clear(Palettes *palettes);

bool palettes_has(const Palettes *palettes, const char *name);
// The palette `steps` along the cycle from `name`, or the cycle's first if `name` is not in it.
const char *palettes_step(const Palettes *palettes, const char *name, int steps);

// Shows the chosen palette, if it is not showing, with `timeline`'s blend.
void palettes_show(Palettes *palettes, double now, const Timeline *timeline);
// Has the fields follow the palette that is showing. Also needed at the swap of `change`.
void palettes_settle(Palettes *palettes, double now);
