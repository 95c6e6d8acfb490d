// A look as read from disk: its parameters, palettes, words and passes. It knows nothing of GL.
// An effect or a transition is a Look too, which reads pictures.
#pragma once

#include "look/inputs.h"
#include "look/source.h"

enum { PASS_LIMIT = 64, LOOK_PARAM_LIMIT = 1024, PALETTE_LIMIT = 256 };

// The parameters that every look has, first in its list.
enum {
    LOOK_FONT,
    LOOK_SIZE,
    LOOK_FIT,
    LOOK_BASELINE,
    LOOK_TRACKING,
    LOOK_HOLD_MS,
    LOOK_HOLD_SCALE,
    LOOK_DISPERSE_IN,
    LOOK_DISPERSE_OUT,
    LOOK_BLEND_SEC, // morph_sec in a look that dissolves, swap_sec in one that disperses
    LOOK_STANDARD_PARAMS,
};

typedef enum { KIND_LOOK, KIND_EFFECT, KIND_TRANSITION, LOOK_KINDS } LookKind;

typedef enum { TRANSITION_DISPERSE, TRANSITION_DISSOLVE } TransitionStyle;

typedef enum {
    FORMAT_PICTURE, // the last pass's
    FORMAT_R8,
    FORMAT_RG8,
    FORMAT_RGBA8,
    FORMAT_R16,
    FORMAT_RG16,
    FORMAT_RGBA16,
    FORMAT_RGBA16F,
    FORMAT_RGBA32F,
} PixelFormat;

typedef struct {
    char *name;
    Source *source;
    float scale;    // of the canvas; 0 for the picture's own size
    char *sides[2]; // expressions that replace the width and the height; or NULL
    PixelFormat format;
    bool is_persistent; // it can be read in the next frame
    GArray *bindings;   // of Binding, the engine's included
} Pass;

typedef enum { SOUND_WAVE, SOUND_SPECTRUM, SOUND_VIEWS } SoundView;
enum { SOUND_COLUMNS = 512 }; // a byte each, in either view

// A texture that no pass draws: a file, or else a view of the sound.
typedef struct {
    char *place;  // "file:line: name", for an error
    GBytes *file; // as on disk
    SoundView view;
    int columns;
} Image;

// Immutable once loaded, and reference counted.
typedef struct {
    gatomicrefcount references;
    char *name, *path;
    char *digest; // equal for equal files
    LookKind kind;
    Dialect dialect;
    bool is_on_demand; // one of a large collection: it is declared and compiled only once used
    bool is_shipped;   // read from the folder that comes with the program
    TransitionStyle transition;
    GPtrArray *params;   // of Param, holding defaults, at addresses such as "/warp_amp"
    GArray *rates;       // of int: the parameters whose phase a shader reads
    GPtrArray *words;    // entries of a word list; never empty
    GPtrArray *passes;   // of Pass; the last draws the picture
    GArray *images;      // of Image
    GHashTable *menus;   // a choice's Param to a GArray with the float that each choice stands for
    GStringChunk *texts; // that bindings point to
    GArray *fields;      // of int: the parameters that palettes set
    GPtrArray *palette_names, *palette_cycle;
    GArray *palettes; // of Value: a row for each name, a column for each field
} Look;

// `path` is a look.json, a lone .frag, an ISF file or a Shadertoy one. `watch`, if given, learns
// the files that mattered, whether or not the look loads.
Look *look_load(const char *path, const char *const *roots, Watch *watch, GError **error);
Look *look_ref(Look *look);
void look_unref(Look *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Look, look_unref)

// True when the caller's reference is the only one, so that nothing can ask for this look again.
bool look_is_abandoned(Look *look);

// For a reader, once `transition` is known and before any other parameter.
void look_add_standard_params(Look *look);

// "look", "effect" or "transition".
const char *look_kind_name(LookKind kind);

// The index in `params` of `name`, such as "warp_amp" or "face/size", or -1.
int look_find_param(const Look *look, const char *name);
// Whether a parameter of that name would hide one that the engine gives a look or a slot.
bool look_name_is_taken(const char *name, bool in_slot);
// The number that a shader gets for a choice. `param` is the look's, or a copy of it.
float look_menu_number(const Look *look, int index, const Param *param);
ParamNumbers look_default_numbers(const Look *look, int index);
// The index in `fields` of that parameter, or -1.
int look_find_field(const Look *look, int param);

static inline const Param *look_param(const Look *look, int index)
{
    return look->params->pdata[index];
}
