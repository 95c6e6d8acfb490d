// Making a look's passes, whatever format they are read from.
#pragma once

#include "look/look.h"

// Adds a pass of the picture's size, with no bindings. It takes `source`.
Pass *pass_add(Look *look, const char *name, Source *source);
// Adds one that draws the word in white, on transparent black. Returns its index.
int pass_add_word(Look *look);
// Adds one in the look's dialect, whose code is `text`.
Pass *pass_add_foreign(Look *look, const char *name, const char *text);
// Gives a uniform what prelude.glsl calls `supplied`.
void pass_bind_input(Pass *pass, const char *name, const char *supplied);
void pass_free(Pass *pass);
// The index of the pass of that name among the first `before`, or -1.
int pass_find(const Look *look, const char *name, unsigned before);

// What the expressions for a pass's sides can name: WIDTH, HEIGHT and the look's inputs.
typedef struct {
    const Look *look;
    const Pass *pass;
    Size picture;
    const ParamNumbers *params; // NULL for the defaults
} SizeNames;

// A NameReader for SizeNames.
bool pass_read_size_name(const void *names, const char *name, double *value);

// Call last, once the look's kind is known. Makes the last pass draw the picture, or adds one that
// shows it if it has to be a buffer. `finish` is what its shader needs beyond the usual.
void passes_finish(Look *look, bool shows_buffer, Finish finish);
