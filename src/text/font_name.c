// Pango's own parser will not do: it takes the end of "Times New Roman" for a style and the end of
// "Bodoni 72" for a size. Here the installed names get the first say.
#include "text/font_name.h"

#include <pango/pangofc-fontmap.h>
#include <string.h>

typedef struct {
    const char *word;
    PangoWeight weight; // or 0, for a word that says nothing about weight
    PangoStyle slant;
} StyleWord;

// A word comes before any that it ends with.
static const StyleWord style_words[] = {
    {"thin", .weight = 100},
    {"extralight", .weight = 200},
    {"ultralight", .weight = 200},
    {"light", .weight = 300},
    {"regular", .weight = 400},
    {"normal", .weight = 400},
    {"book", .weight = 400},
    {"medium", .weight = 500},
    {"semibold", .weight = 600},
    {"demibold", .weight = 600},
    {"extrabold", .weight = 800},
    {"ultrabold", .weight = 800},
    {"bold", .weight = 700},
    {"black", .weight = 900},
    {"heavy", .weight = 900},
    {"100", .weight = 100},
    {"200", .weight = 200},
    {"300", .weight = 300},
    {"400", .weight = 400},
    {"500", .weight = 500},
    {"600", .weight = 600},
    {"700", .weight = 700},
    {"800", .weight = 800},
    {"900", .weight = 900},
    {"italic", .slant = PANGO_STYLE_ITALIC},
    {"oblique", .slant = PANGO_STYLE_OBLIQUE},
};

// Names are compared as keys: in lower case, without spaces or punctuation.
static char *key_of(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *key = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(key, false);
}

// Finds a font that has `key` among its names of one kind, such as FC_FAMILY.
static FcPattern *find_installed(const char *kind, const char *key, const char **spelling)
{
    const FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcChar8 *name;
        for (int n = 0; FcPatternGetString(fonts->fonts[i], kind, n, &name) == FcResultMatch; n++) {
            g_autofree char *candidate = key_of((const char *)name);
            if (!g_str_equal(candidate, key))
                continue;
            if (spelling)
                *spelling = (const char *)name;
            return fonts->fonts[i];
        }
    }
    return NULL;
}

// Moves one style word from the end of `key` into `description`.
static bool take_style_word(char *key, PangoFontDescription *description)
{
    for (size_t i = 0; i < G_N_ELEMENTS(style_words); i++) {
        const StyleWord *style = &style_words[i];
        if (!g_str_has_suffix(key, style->word))
            continue;
        key[strlen(key) - strlen(style->word)] = '\0';
        if (style->weight)
            pango_font_description_set_weight(description, style->weight);
        else
            pango_font_description_set_style(description, style->slant);
        return true;
    }
    return false;
}

// Pango remembers every family it is asked for, so it is only ever given installed ones.
static void set_substitute_family(PangoFontDescription *description, const char *key)
{
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, key, NULL);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, wanted, &result);
    FcPatternDestroy(wanted);
    if (!match)
        return;
    FcChar8 *family;
    if (FcPatternGetString(match, FC_FAMILY, 0, &family) == FcResultMatch)
        pango_font_description_set_family(description, (const char *)family);
    FcPatternDestroy(match);
}

static bool is_generic_family(const char *key)
{
    static const char *const generic[] = {"", "sans", "sansserif", "serif", "monospace", NULL};
    return g_strv_contains(generic, key);
}

PangoFontDescription *font_name_resolve(const char *name, bool *found)
{
    g_autofree char *key = key_of(name);
    FcPattern *exact = *key ? find_installed(FC_FULLNAME, key, NULL) : NULL;
    *found = true;
    if (exact)
        return pango_fc_font_description_from_pattern(exact, false);

    PangoFontDescription *description = pango_font_description_from_string("sans-serif");
    do {
        const char *family;
        if (find_installed(FC_FAMILY, key, &family)) {
            pango_font_description_set_family(description, family);
            return description;
        }
    } while (take_style_word(key, description));

    *found = is_generic_family(key);
    set_substitute_family(description, key);
    return description;
}
