// Between a parameter's value and the forms it travels in: arguments, JSON and typed text.
#pragma once

#include "param/param.h"

// Whatever a sender may fairly mean, clamped to the range. With `normalised`, 0..1 spans the range.
// A trigger's value is 1 to fire and 0 for a button's release. The caller clears `value`.
bool coerce_args(const Param *param, const Command *command, bool normalised, Value *value,
                 GError **error);
bool coerce_json(const Param *param, const cJSON *node, Value *value, GError **error);

// Adds what a person typed after "=" to `command`. Lists and numbers are split at commas.
void coerce_add_typed(const Param *param, const char *typed, Command *command);

// The inverses. A colour goes to JSON as hex when that loses nothing.
void coerce_to_args(const Param *param, bool normalised, Command *command);
Command *coerce_to_command(const Param *param, bool normalised);
cJSON *coerce_to_json(const Param *param, const Value *value);
