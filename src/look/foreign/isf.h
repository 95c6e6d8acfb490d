// An ISF file as a look, an effect or a transition. Nothing here decodes an image or rewrites the
// code, so that hundreds can be read at the start.
#pragma once

#include "look/look.h"

bool isf_read(Look *look, LookFiles *files, GError **error);
