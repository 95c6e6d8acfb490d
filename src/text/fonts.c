#include "text/fonts.h"

#include "text/font_name.h"

#include <pango/pangoft2.h>

enum { MAX_REMEMBERED = 8 };

// A font file goes by this family, so that an installed namesake cannot be chosen in its place.
#define FILE_FAMILY "Halation Font File"
#define UNREADABLE_FILE_SUBSTITUTE "sans-serif Bold"

// Fontconfig's own first choice may lack Urdu's letters, and a word in two fonts does not join.
#define PREFERRED_FALLBACK "Noto Sans Arabic"

struct Fonts {
    PangoFontMap *installed;
    GHashTable *by_name; // of Font
    Font *unreadable;    // not remembered by name, because the file may yet be put in place
};

// Takes `description` and `problem`.
static Font *font_new(PangoFontMap *map, PangoFontDescription *description, char *problem)
{
    Font *font = g_new(Font, 1);
    *font = (Font){.context = pango_font_map_create_context(map), .problem = problem};
    g_autofree char *families =
        g_strconcat(pango_font_description_get_family(description), ",", PREFERRED_FALLBACK, NULL);
    pango_font_description_set_family(description, families);
    pango_font_description_set_absolute_size(description, FONT_REFERENCE_EM * PANGO_SCALE);
    pango_context_set_font_description(font->context, description);
    pango_font_description_free(description);
    return font;
}

static void font_free(void *data)
{
    Font *font = data;
    // A font map does not release its configuration unless it is told to.
    PangoFcFontMap *map = PANGO_FC_FONT_MAP(pango_context_get_font_map(font->context));
    if (pango_fc_font_map_get_config(map))
        pango_fc_font_map_set_config(map, NULL);
    g_object_unref(font->context);
    g_free(font->problem);
    g_free(font);
}

static char *describe_absence(const char *name, const char *substitute)
{
    bool is_file = g_regex_match_simple("/|\\.[ot]t[fc]$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return g_strdup_printf("the font \"%s\" is not %s; using %s", name,
                           is_file ? "in the show's folders" : "installed", substitute);
}

static Font *open_installed(Fonts *fonts, const char *name)
{
    bool found;
    PangoFontDescription *description = font_name_resolve(name, &found);
    char *problem =
        found ? NULL : describe_absence(name, pango_font_description_get_family(description));
    return font_new(fonts->installed, description, problem);
}

// FreeType reads more formats than HarfBuzz, and both must read this one.
static bool can_be_shaped(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    hb_blob_t *blob = hb_blob_create_from_file(path);
    unsigned faces = hb_face_count(blob);
    hb_blob_destroy(blob);
    return faces > 0;
}

// Returns the file's first face, which `config` owns.
static FcPattern *add_file(FcConfig *config, const char *path)
{
    if (!FcConfigAppFontAddFile(config, (const FcChar8 *)path))
        return NULL;
    const FcFontSet *added = FcConfigGetFonts(config, FcSetApplication);
    if (!added || added->nfont == 0)
        return NULL;
    FcPattern *face = added->fonts[0];
    FcPatternDel(face, FC_FAMILY);
    FcPatternAddString(face, FC_FAMILY, (const FcChar8 *)FILE_FAMILY);
    return face;
}

// Each file gets a configuration and a font map of its own, where no other word can see it.
static Font *open_file(const char *path)
{
    FcConfig *config = can_be_shaped(path) ? FcInitLoadConfigAndFonts() : NULL;
    if (!config)
        return NULL;
    Font *font = NULL;
    FcPattern *face = add_file(config, path);
    if (face) {
        g_autoptr(PangoFontMap) map = pango_ft2_font_map_new();
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
        font = font_new(map, pango_fc_font_description_from_pattern(face, false), NULL);
    }
    FcConfigDestroy(config);
    return font;
}

static const Font *substitute_for_file(Fonts *fonts, const char *path)
{
    g_clear_pointer(&fonts->unreadable, font_free);
    fonts->unreadable =
        font_new(fonts->installed, pango_font_description_from_string(UNREADABLE_FILE_SUBSTITUTE),
                 g_strdup_printf("cannot read %s as a TrueType or OpenType font", path));
    return fonts->unreadable;
}

Fonts *fonts_new(void)
{
    Fonts *fonts = g_new0(Fonts, 1);
    fonts->installed = pango_ft2_font_map_new();
    fonts->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, font_free);
    return fonts;
}

void fonts_free(Fonts *fonts)
{
    g_clear_pointer(&fonts->unreadable, font_free);
    g_hash_table_unref(fonts->by_name);
    g_object_unref(fonts->installed);
    g_free(fonts);
}

const Font *fonts_get(Fonts *fonts, const char *name)
{
    Font *font = g_hash_table_lookup(fonts->by_name, name);
    if (font)
        return font;
    font = g_path_is_absolute(name) ? open_file(name) : open_installed(fonts, name);
    if (!font)
        return substitute_for_file(fonts, name);
    if (g_hash_table_size(fonts->by_name) == MAX_REMEMBERED)
        g_hash_table_remove_all(fonts->by_name);
    g_hash_table_insert(fonts->by_name, g_strdup(name), font);
    return font;
}
