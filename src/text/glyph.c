#include "text/glyph.h"

#include <math.h>
#include <pango/pangofc-font.h>
#include FT_BBOX_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

enum {
    MAX_OPEN_FACES = 32,
    STRIP_WIDTH = 512,
    PIXEL = 64,           // in FreeType's 26.6 coordinates
    FIXED_ONE = 1 << 16,  // in its 16.16 factors
    OUTLINE_EM = 1 << 16, // the size of loaded outlines, at which rounding cannot show
    FAKE_BOLD = OUTLINE_EM / 32,
};

struct GlyphLoader {
    FT_Library library;
    GHashTable *faces; // by FcPattern, because a PangoFont must not outlive its font map
};

static void release_pattern(void *pattern)
{
    FcPatternDestroy(pattern);
}

static void close_face(void *face)
{
    FT_Done_Face(face);
}

GlyphLoader *glyph_loader_new(void)
{
    GlyphLoader *loader = g_new(GlyphLoader, 1);
    if (FT_Init_FreeType(&loader->library))
        g_error("no memory to start FreeType");
    loader->faces = g_hash_table_new_full(NULL, NULL, release_pattern, close_face);
    return loader;
}

void glyph_loader_free(GlyphLoader *loader)
{
    g_hash_table_unref(loader->faces);
    FT_Done_FreeType(loader->library);
    g_free(loader);
}

// A variable font is drawn at the weight that it was shaped at.
static void copy_variation(FT_Face face, hb_font_t *shaped)
{
    unsigned count;
    const int *axes = hb_font_get_var_coords_normalized(shaped, &count);
    if (count == 0)
        return;
    FT_Fixed *fixed = g_new(FT_Fixed, count);
    for (unsigned i = 0; i < count; i++)
        fixed[i] = axes[i] * 4L; // from 2.14 to 16.16
    FT_Set_Var_Blend_Coordinates(face, count, fixed);
    g_free(fixed);
}

static bool has_color_bitmaps(FT_Face face)
{
    return FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face);
}

static int largest_strike(FT_Face face)
{
    int largest = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++)
        if (face->available_sizes[i].y_ppem > face->available_sizes[largest].y_ppem)
            largest = i;
    return largest;
}

static FT_Face open_face(FT_Library library, PangoFont *font)
{
    const FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    FcChar8 *path;
    int index;
    FT_Face face;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetInteger(pattern, FC_INDEX, 0, &index) != FcResultMatch ||
        FT_New_Face(library, (const char *)path, index, &face))
        return NULL;
    copy_variation(face, pango_font_get_hb_font(font));
    if (has_color_bitmaps(face))
        FT_Select_Size(face, largest_strike(face));
    else
        FT_Set_Pixel_Sizes(face, 0, OUTLINE_EM / PIXEL);
    return face;
}

static FT_Face face_of(GlyphLoader *loader, PangoFont *font)
{
    FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    FT_Face face = g_hash_table_lookup(loader->faces, pattern);
    if (face)
        return face;
    if (g_hash_table_size(loader->faces) == MAX_OPEN_FACES)
        g_hash_table_remove_all(loader->faces);
    face = open_face(loader->library, font);
    if (face) {
        FcPatternReference(pattern);
        g_hash_table_insert(loader->faces, pattern, face);
    }
    return face;
}

// Fontconfig asks for these where a family, often a fallback, has no bold or italic of its own.
static void fake_style(FT_Outline *outline, PangoFont *font)
{
    const FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    FcBool embolden;
    if (FcPatternGetBool(pattern, FC_EMBOLDEN, 0, &embolden) == FcResultMatch && embolden) {
        FT_Outline_Embolden(outline, FAKE_BOLD);
        FT_Outline_Translate(outline, -FAKE_BOLD / 2, -FAKE_BOLD / 2);
    }
    FcMatrix *slant;
    if (FcPatternGetMatrix(pattern, FC_MATRIX, 0, &slant) == FcResultMatch)
        FT_Outline_Transform(outline,
                             &(FT_Matrix){FIXED_ONE, lround(slant->xy * FIXED_ONE), 0, FIXED_ONE});
}

static void load_outline(FT_Face face, PangoFont *font, PangoGlyph id, Glyph *glyph)
{
    if (FT_Load_Glyph(face, id, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return;
    fake_style(&face->glyph->outline, font);
    FT_BBox bounds;
    if (FT_Outline_Get_BBox(&face->glyph->outline, &bounds) ||
        FT_Get_Glyph(face->glyph, &glyph->outline))
        return;
    float em = OUTLINE_EM;
    glyph->ink = (Box){bounds.xMin / em, bounds.yMin / em, bounds.xMax / em, bounds.yMax / em};
}

static void load_stencil(FT_Face face, PangoGlyph id, Glyph *glyph)
{
    if (FT_Load_Glyph(face, id, FT_LOAD_COLOR) || face->glyph->format != FT_GLYPH_FORMAT_BITMAP ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return;
    glyph->stencil = stencil_new(face->glyph);
    glyph->ink = stencil_ink(glyph->stencil);
}

bool glyph_load(GlyphLoader *loader, PangoFont *font, PangoGlyph id, Glyph *glyph)
{
    *glyph = (Glyph){0};
    FT_Face face = id == PANGO_GLYPH_EMPTY ? NULL : face_of(loader, font);
    if (!face)
        return false;
    if (has_color_bitmaps(face))
        load_stencil(face, id, glyph);
    else
        load_outline(face, font, id, glyph);
    if (!box_is_empty(glyph->ink))
        return true;
    glyph_clear(glyph);
    return false;
}

void glyph_clear(Glyph *glyph)
{
    g_clear_pointer(&glyph->outline, FT_Done_Glyph);
    g_clear_pointer(&glyph->stencil, g_free);
}

// Draws one rectangle of the canvas into a bitmap of its own, then paints that.
static void paint_strip(FT_Glyph placed, FT_BBox strip, const Canvas *canvas, uint8_t order)
{
    FT_Pos width = strip.xMax - strip.xMin, height = strip.yMax - strip.yMin;
    g_autofree uint8_t *pixels = g_malloc0_n(height, width);
    FT_Bitmap bitmap = {
        .width = width,
        .rows = height,
        .pitch = -width, // from the bottom up
        .buffer = pixels,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
        .num_grays = 256,
    };
    FT_Outline *outline = &((FT_OutlineGlyph)placed)->outline;
    FT_Outline_Translate(outline, -strip.xMin * PIXEL, -strip.yMin * PIXEL);
    FT_Outline_Get_Bitmap(placed->library, outline, &bitmap);
    FT_Outline_Translate(outline, strip.xMin * PIXEL, strip.yMin * PIXEL);
    for (int y = 0; y < height; y++)
        canvas_paint_row(canvas, strip.xMin, strip.yMin + y, width, pixels + y * width, order);
}

// FreeType gives up on a row in which edges cross more than about 680 pixels, so a wide glyph is
// drawn in upright strips.
static void paint_placed_outline(FT_Glyph placed, const Canvas *canvas, uint8_t order)
{
    FT_BBox bounds;
    FT_Glyph_Get_CBox(placed, FT_GLYPH_BBOX_PIXELS, &bounds);
    FT_Pos bottom = MAX(bounds.yMin, 0), top = MIN(bounds.yMax, canvas->size.height);
    FT_Pos right = MIN(bounds.xMax, canvas->size.width);
    if (top <= bottom)
        return;
    for (FT_Pos x = MAX(bounds.xMin, 0); x < right; x += STRIP_WIDTH)
        paint_strip(placed, (FT_BBox){x, bottom, MIN(x + STRIP_WIDTH, right), top}, canvas, order);
}

static void paint_outline(FT_Glyph source, const Canvas *canvas, Position place)
{
    FT_Glyph placed;
    if (FT_Glyph_Copy(source, &placed))
        return;
    FT_Outline *outline = &((FT_OutlineGlyph)placed)->outline;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lround((place.x + place.em_width * point->x / OUTLINE_EM) * PIXEL);
        point->y = lround((place.y + place.em_height * point->y / OUTLINE_EM) * PIXEL);
    }
    paint_placed_outline(placed, canvas, place.order);
    FT_Done_Glyph(placed);
}

void glyph_paint(const Glyph *glyph, const Canvas *canvas, Position place)
{
    if (glyph->stencil)
        stencil_paint(glyph->stencil, canvas, place);
    else
        paint_outline(glyph->outline, canvas, place);
}
