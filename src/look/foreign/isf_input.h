// One of the INPUTS of an ISF header, with what its author left out filled in.
#pragma once

#include "look/foreign/isf_header.h"

// False, with nothing to clear, for a type that ISF does not have.
bool isf_input_read(IsfInput *input, const char *type, const cJSON *node);
void isf_input_clear(IsfInput *input);
