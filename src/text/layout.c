#include "text/layout.h"

#include "text/shaping.h"
#include "text/wrap.h"

#include <math.h>

static const float HEIGHT_TO_FILL = 0.8f;

// How far above its baseline the eye puts the middle of a line, in ems: half a capital. It does not
// depend on the letters, so that one word after another keeps the same baseline.
static const float LINE_MIDDLE = 0.35f;

static PlacedGlyph *glyph_at(const Layout *layout, unsigned index)
{
    return &g_array_index(layout->glyphs, PlacedGlyph, index);
}

// Round the glyphs from `first` on, in ems.
static Box ink_from(const Layout *layout, unsigned first)
{
    Box ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (unsigned i = first; i < layout->glyphs->len; i++) {
        const PlacedGlyph *placed = glyph_at(layout, i);
        ink.left = fminf(ink.left, placed->x + placed->glyph.ink.left);
        ink.bottom = fminf(ink.bottom, placed->y + placed->glyph.ink.bottom);
        ink.right = fmaxf(ink.right, placed->x + placed->glyph.ink.right);
        ink.top = fmaxf(ink.top, placed->y + placed->glyph.ink.top);
    }
    return ink;
}

// The width of each letter before any wrapping, stored at its first character.
static float *measure(PangoContext *font, const Phrase *phrase, float tracking)
{
    float *advances = g_new0(float, phrase->length + 1);
    g_autoptr(GArray) lines = wrap_at_newlines(phrase);
    for (unsigned n = 0; n < lines->len; n++) {
        g_autoptr(GArray) line = shape_line(font, phrase, g_array_index(lines, Range, n), tracking);
        for (unsigned i = 0; i < line->len; i++) {
            const ShapedGlyph *shaped = &g_array_index(line, ShapedGlyph, i);
            advances[shaped->letter] += shaped->advance;
        }
    }
    return advances;
}

static void note_missing(Layout *layout, gunichar character)
{
    for (unsigned i = 0; i < layout->missing->len; i++)
        if (g_array_index(layout->missing, gunichar, i) == character)
            return;
    g_array_append_val(layout->missing, character);
}

static void add_centered_line(Layout *layout, const GArray *line, float y, GlyphLoader *loader)
{
    unsigned first = layout->glyphs->len;
    for (unsigned i = 0; i < line->len; i++) {
        const ShapedGlyph *shaped = &g_array_index(line, ShapedGlyph, i);
        PlacedGlyph placed = {.x = shaped->x, .y = y + shaped->y, .letter = shaped->letter};
        if (shaped->id & PANGO_GLYPH_UNKNOWN_FLAG)
            note_missing(layout, shaped->id & ~PANGO_GLYPH_UNKNOWN_FLAG);
        else if (glyph_load(loader, shaped->font, shaped->id, &placed.glyph))
            g_array_append_val(layout->glyphs, placed);
    }
    Box ink = ink_from(layout, first);
    for (unsigned i = first; i < layout->glyphs->len; i++)
        glyph_at(layout, i)->x -= (ink.left + ink.right) / 2;
}

static int compare_letters(const void *a, const void *b)
{
    return ((const PlacedGlyph *)a)->letter - ((const PlacedGlyph *)b)->letter;
}

static bool starts_letter(const Layout *layout, unsigned index)
{
    return index == 0 || glyph_at(layout, index)->letter != glyph_at(layout, index - 1)->letter;
}

static void number_letters(Layout *layout)
{
    g_array_sort(layout->glyphs, compare_letters);
    int last = -1;
    for (unsigned i = 0; i < layout->glyphs->len; i++)
        last += starts_letter(layout, i);
    int letter = -1;
    for (unsigned i = 0; i < layout->glyphs->len; i++) {
        letter += starts_letter(layout, i);
        glyph_at(layout, i)->order = lroundf(UINT8_MAX * (last ? (float)letter / last : 0.5f));
    }
}

// The origin is the middle of the block, so shrinking leaves that where it was.
static void fit(Layout *layout, Room room, float aspect)
{
    Box ink = ink_from(layout, 0);
    float width = ink.right - ink.left, height = 2 * fmaxf(ink.top, -ink.bottom);
    float em = room.em;
    if (!box_is_empty(ink))
        em = fminf(em, fminf(room.width / width, room.height / height));
    layout->em_width = em / aspect;
    layout->em_height = em;

    Box box = {
        .left = fmaxf(layout->x + ink.left * layout->em_width, 0),
        .bottom = fmaxf(layout->y + ink.bottom * layout->em_height, 0),
        .right = fminf(layout->x + ink.right * layout->em_width, 1),
        .top = fminf(layout->y + ink.top * layout->em_height, 1),
    };
    if (em > 0 && !box_is_empty(box))
        layout->box = box;
}

Layout layout_new(const WordSpec *spec, float aspect, PangoContext *font, GlyphLoader *loader)
{
    Layout layout = {
        .glyphs = g_array_new(false, false, sizeof(PlacedGlyph)),
        .missing = g_array_new(false, false, sizeof(gunichar)),
        .x = spec->center,
        .y = 1 - spec->baseline + LINE_MIDDLE * spec->size,
    };
    Room room = {
        .width = spec->fit * aspect,
        .height = HEIGHT_TO_FILL,
        .em = spec->size,
        .leading = spec->leading,
    };
    g_auto(Phrase) phrase = phrase_new(spec->text, spec->letter_case);
    float *advances = measure(font, &phrase, spec->tracking);
    g_autoptr(GArray) lines = wrap_to_fit(&phrase, advances, room);
    g_free(advances);
    for (unsigned n = 0; n < lines->len; n++) {
        Range range = g_array_index(lines, Range, n);
        g_autoptr(GArray) line = shape_line(font, &phrase, range, spec->tracking);
        float lines_above_middle = (lines->len - 1) / 2.0f - n;
        add_centered_line(&layout, line, lines_above_middle * spec->leading - LINE_MIDDLE, loader);
    }
    number_letters(&layout);
    fit(&layout, room, aspect);
    return layout;
}

void layout_clear(Layout *layout)
{
    for (unsigned i = 0; i < layout->glyphs->len; i++)
        glyph_clear(&glyph_at(layout, i)->glyph);
    g_array_unref(layout->glyphs);
    g_array_unref(layout->missing);
}
