#include "text/shaping.h"

#include "text/fonts.h"

typedef struct {
    const Phrase *phrase;
    float tracking;
    GArray *glyphs;
    float pen;
} Shaper;

static float in_ems(PangoGlyphUnit length)
{
    return (float)length / (FONT_REFERENCE_EM * PANGO_SCALE);
}

// Letters that touch, in a cursive stroke or along a headline, which tracking would tear.
static bool is_joined_script(GUnicodeScript script)
{
    switch (script) {
    case G_UNICODE_SCRIPT_ADLAM:
    case G_UNICODE_SCRIPT_ARABIC:
    case G_UNICODE_SCRIPT_BENGALI:
    case G_UNICODE_SCRIPT_DEVANAGARI:
    case G_UNICODE_SCRIPT_GURMUKHI:
    case G_UNICODE_SCRIPT_HANIFI_ROHINGYA:
    case G_UNICODE_SCRIPT_MANDAIC:
    case G_UNICODE_SCRIPT_MONGOLIAN:
    case G_UNICODE_SCRIPT_NKO:
    case G_UNICODE_SCRIPT_PHAGS_PA:
    case G_UNICODE_SCRIPT_SYLOTI_NAGRI:
    case G_UNICODE_SCRIPT_SYRIAC:
        return true;
    default:
        return false;
    }
}

// Where a ligature is only an ornament, "fi" stays two letters that can come and go one by one.
static void disable_optional_ligatures(PangoAnalysis *analysis)
{
    GUnicodeScript script = analysis->script;
    if (script == G_UNICODE_SCRIPT_LATIN || script == G_UNICODE_SCRIPT_GREEK ||
        script == G_UNICODE_SCRIPT_CYRILLIC)
        analysis->extra_attrs =
            g_slist_prepend(analysis->extra_attrs, pango_attr_font_features_new("liga=0,clig=0"));
}

static void append_glyph(Shaper *shaper, PangoFont *font, const PangoGlyphInfo *info, int position)
{
    ShapedGlyph glyph = {
        .font = g_object_ref(font),
        .id = info->glyph ? info->glyph : PANGO_GET_UNKNOWN_GLYPH(shaper->phrase->chars[position]),
        .letter = phrase_letter_start(shaper->phrase, position),
        .x = shaper->pen + in_ems(info->geometry.x_offset),
        .y = -in_ems(info->geometry.y_offset),
    };
    if (!(glyph.id & PANGO_GLYPH_UNKNOWN_FLAG))
        glyph.advance = in_ems(info->geometry.width);
    shaper->pen += glyph.advance;
    g_array_append_val(shaper->glyphs, glyph);
}

// Adds tracking if the glyph for `position` is about to begin a new letter.
static void track(Shaper *shaper, int position)
{
    if (shaper->glyphs->len == 0)
        return;
    ShapedGlyph *last = &g_array_index(shaper->glyphs, ShapedGlyph, shaper->glyphs->len - 1);
    bool is_invisible = (last->id & PANGO_GLYPH_UNKNOWN_FLAG) ||
                        g_unichar_iszerowidth(shaper->phrase->chars[last->letter]);
    if (is_invisible || last->letter == phrase_letter_start(shaper->phrase, position))
        return;
    last->advance += shaper->tracking;
    shaper->pen += shaper->tracking;
}

// An item is a run in one font, script and direction.
static void shape_item(Shaper *shaper, PangoItem *item)
{
    if (!item->analysis.font) // the system has no fonts at all
        return;
    const char *text = shaper->phrase->text;
    const char *start = text + item->offset;
    PangoGlyphString *run = pango_glyph_string_new();
    disable_optional_ligatures(&item->analysis);
    pango_shape_with_flags(start, item->length, text, -1, &item->analysis, run, PANGO_SHAPE_NONE);

    for (int i = 0; i < run->num_glyphs; i++) {
        int position = (int)g_utf8_pointer_to_offset(text, start + run->log_clusters[i]);
        if (!is_joined_script(item->analysis.script))
            track(shaper, position);
        append_glyph(shaper, item->analysis.font, &run->glyphs[i], position);
    }
    pango_glyph_string_free(run);
}

// Returns PangoItems from left to right.
static GList *itemize(PangoContext *context, const Phrase *phrase, Range line)
{
    const char *start = g_utf8_offset_to_pointer(phrase->text, line.start);
    const char *end = g_utf8_offset_to_pointer(phrase->text, line.end);
    g_autoptr(GList) in_reading_order =
        pango_itemize_with_base_dir(context, phrase_direction(phrase, line.start), phrase->text,
                                    (int)(start - phrase->text), (int)(end - start), NULL, NULL);
    return pango_reorder_items(in_reading_order);
}

static void clear_glyph(void *glyph)
{
    g_object_unref(((ShapedGlyph *)glyph)->font);
}

GArray *shape_line(PangoContext *context, const Phrase *phrase, Range line, float tracking)
{
    Shaper shaper = {
        .phrase = phrase,
        .tracking = tracking,
        .glyphs = g_array_new(false, false, sizeof(ShapedGlyph)),
    };
    g_array_set_clear_func(shaper.glyphs, clear_glyph);
    GList *items = itemize(context, phrase, line);
    for (GList *link = items; link; link = link->next)
        shape_item(&shaper, link->data);
    g_list_free_full(items, (GDestroyNotify)pango_item_free);
    return shaper.glyphs;
}
