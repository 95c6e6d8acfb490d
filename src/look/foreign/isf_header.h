// The JSON comment at the top of an ISF file, read as loosely as the usual hosts read it. It
// touches no file.
#pragma once

#include "look/look.h"

enum { ISF_HEADER_LIMIT = 256 * 1024, ISF_INPUT_LIMIT = 256, ISF_IMPORT_LIMIT = 16 };
enum { ISF_MENU_LIMIT = 256, ISF_COLUMN_LIMIT = 4096 };

typedef enum { ISF_VALUE, ISF_IMAGE, ISF_WAVE, ISF_SPECTRUM } IsfType;

// Texts belong to the header.
typedef struct {
    const char *name;
    IsfType type;
    ParamSpec spec;    // of a value, with no address
    GPtrArray *labels; // of a choice, all different; or NULL
    GArray *numbers;   // of float: what each label stands for
    bool has_range;    // or else `spec` has a guess
    int columns;       // of a view of the sound
} IsfInput;

typedef struct {
    const char *target; // or NULL
    const char *sides[2];
    bool is_persistent, is_float;
} IsfPass;

typedef struct {
    const char *name, *path;
} IsfImport;

typedef struct {
    GArray *inputs, *imports;
    GArray *passes;   // never empty; all that have the same target agree about it
    const char *code; // what follows the header, in the text that was parsed
    const char *text, *path;
    cJSON *root;
} IsfHeader;

// `text` and `path` must outlive the header.
IsfHeader *isf_header_parse(const char *text, const char *path, GError **error);
void isf_header_free(IsfHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IsfHeader, isf_header_free)

// The line on which the header first has this string.
int isf_header_line(const IsfHeader *header, const char *string);
#define isf_fail(header, string, error, format, ...)                                               \
    error_set(error, "%s:%d: " format, (header)->path, isf_header_line(header, string), __VA_ARGS__)

// For its readers. Of keys that differ only in case, the last counts.
cJSON *isf_member(const cJSON *object, const char *key);
// Takes a number, a boolean, or either in quotes. NAN for anything else.
double isf_number(const cJSON *node);
