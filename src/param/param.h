// A parameter or an action: declared once, in a module's table or a look's files, and reached from
// everywhere by its address.
#pragma once

#include "param/command.h"
#include "param/value.h"

enum { TEXT_LIMIT = 1024, TEXTS_LIMIT = 100000 };

typedef enum {
    PARAM_TRIGGER,
    PARAM_BOOL,
    PARAM_INT,
    PARAM_FLOAT,
    PARAM_VEC2,
    PARAM_VEC3,
    PARAM_VEC4,
    PARAM_COLOR,  // red, green, blue, alpha
    PARAM_FLOATS, // one to VALUE_NUMBERS of them
    PARAM_CHOICE,
    PARAM_TEXT,
    PARAM_TEXTS,
} ParamType;

typedef enum {
    PARAM_SAVED = 1 << 0,       // belongs in a patch
    PARAM_ACTION = 1 << 1,      // does something and keeps no value; wildcards pass it by
    PARAM_READ_ONLY = 1 << 2,   // only the program sets it
    PARAM_ON_BEAT = 1 << 3,     // waits for /tempo/quantize
    PARAM_FIXED = 1 << 4,       // a number that cannot glide, fade or be modulated
    PARAM_MAY_BE_PATH = 1 << 5, // but not when it comes from the network
    PARAM_VENUE = 1 << 6,       // belongs to the room, and is kept in the venue
} ParamFlags;

// When a change is made.
typedef struct {
    double now;
    double land;  // when its transition should reach the swap, to be on the beat; or NAN
    bool instant; // no transition at all
} Moment;

// A checked value on its way to a parameter.
typedef struct {
    const Value *value;
    Json *file; // from the command
    Moment at;
} Event;

typedef struct {
    const char *address; // in a module's table, what follows the module's prefix
    ParamType type;
    ParamFlags flags;
    double min, max;
    Value initial;              // numbers; `initial_text` for a text or a choice
    const char *initial_text;   // NULL means "", or the first choice
    const char *const *choices; // NULL-terminated
    const char *help;
    // All optional. `check` may refuse each text. `vet` may refuse a command for naming something
    // that is not there. `act` runs once a command has been taken.
    bool (*check)(const char *text, GError **error);
    bool (*vet)(void *owner, const Event *event, GError **error);
    void (*act)(void *owner, const Event *event);
} ParamSpec;

#define INITIAL(n) .initial = {.count = 1, .number = {n}}

// A glide from the numbers that were showing to the parameter's value.
typedef struct {
    double from[4];
    double start, end;
    bool eased;
} Fade;

typedef struct {
    ParamSpec spec; // with strings of its own, and `initial` complete
    void *owner;
    GPtrArray *choices;
    Value value;
    bool is_set;       // by the performer; otherwise the value follows its default or its owner
    bool worth_saving; // though not set, a patch needs it to give the same picture
    Fade fade;
} Param;

Param *param_new(const char *address, const ParamSpec *spec, void *owner);
void param_free(Param *param);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Param, param_free)

// Takes a new declaration, and keeps a set value that still fits it.
void param_redeclare(Param *param, const ParamSpec *spec);
// Takes the list, which must not be empty. The default becomes `initial` if listed, or the first.
void param_set_choices(Param *param, GPtrArray *choices, const char *initial);

void param_set(Param *param, const Value *value);
void param_set_number(Param *param, double number);
void param_set_text(Param *param, const char *text);
void param_step_choice(Param *param);
void param_reset(Param *param);
// What a command does: sets the value, unless this is an action, and tells the owner.
void param_take(Param *param, const Event *event);

// For an owner to show what an unset parameter stands at. A set one keeps its value.
void param_follow(Param *param, const Value *value);
void param_follow_number(Param *param, double number);
void param_follow_text(Param *param, const char *text);

const char *param_type_name(ParamType type);
// How many numbers a value of the type has; 0 for text, a trigger or a list.
int param_type_count(ParamType type);
bool param_has_range(const Param *param);
bool param_is_continuous(const Param *param);

static inline double param_number(const Param *param)
{
    return param->value.number[0];
}

static inline bool param_is_on(const Param *param)
{
    return param->value.number[0] != 0;
}

static inline const char *param_text(const Param *param)
{
    return param->value.text;
}

static inline int param_choice(const Param *param)
{
    return names_find(param->choices, param->value.text);
}
