// Reads a font's name as people spell it: "Inter ExtraBold", "inter extra bold", "Inter-800".
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

// Describes the installed font of that name. When there is none, sets `*found` to false and
// describes the system's substitute, in the style that was asked for. The caller frees the result.
PangoFontDescription *font_name_resolve(const char *name, bool *found);
