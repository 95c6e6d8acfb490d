// A look.json: its face, defaults, palettes and words, round its list of passes.
#pragma once

#include "look/look.h"

bool manifest_read(Look *look, LookFiles *files, GError **error);
