#include "text/typesetter.h"

#include "text/fonts.h"
#include "text/layout.h"
#include "text/order_map.h"

enum { MAX_MISSING_NAMED = 8 };

struct Typesetter {
    Fonts *fonts;
    GlyphLoader *loader;
};

Typesetter *typesetter_new(void)
{
    Typesetter *typesetter = g_new(Typesetter, 1);
    *typesetter = (Typesetter){.fonts = fonts_new(), .loader = glyph_loader_new()};
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    if (!typesetter)
        return;
    glyph_loader_free(typesetter->loader);
    fonts_free(typesetter->fonts);
    g_free(typesetter);
}

static void paint(const Layout *layout, const Canvas *canvas)
{
    if (box_is_empty(layout->box))
        return;
    double width = canvas->size.width, height = canvas->size.height;
    for (unsigned i = 0; i < layout->glyphs->len; i++) {
        const PlacedGlyph *placed = &g_array_index(layout->glyphs, PlacedGlyph, i);
        Position place = {
            .x = width * (layout->x + placed->x * layout->em_width),
            .y = height * (layout->y + placed->y * layout->em_height),
            .em_width = width * layout->em_width,
            .em_height = height * layout->em_height,
            .order = placed->order,
        };
        glyph_paint(&placed->glyph, canvas, place);
    }
}

static uint8_t *draw_mask(const Layout *layout, Size size)
{
    Canvas canvas = {.size = size, .coverage = g_malloc0_n(size.height, size.width)};
    paint(layout, &canvas);
    return canvas.coverage;
}

static uint8_t *draw_map(const Layout *layout, Size size, float aspect)
{
    size_t pixels = (size_t)size.width * size.height;
    g_autofree uint8_t *coverage = g_malloc0(pixels);
    g_autofree uint8_t *order = g_malloc0(pixels);
    Canvas canvas = {.size = size, .coverage = coverage, .order = order};
    paint(layout, &canvas);
    order_map_spread(&canvas, size.width / (aspect * size.height));

    uint8_t *map = g_malloc_n(pixels, 2);
    for (size_t i = 0; i < pixels; i++) {
        map[2 * i] = coverage[i];
        map[2 * i + 1] = order[i];
    }
    return map;
}

static char *describe_problems(const Font *font, const GArray *missing)
{
    if (missing->len == 0)
        return g_strdup(font->problem);
    GString *problem = g_string_new(font->problem);
    g_string_append(problem, font->problem ? "; no font has" : "no font has");
    for (unsigned i = 0; i < MIN(missing->len, MAX_MISSING_NAMED); i++)
        g_string_append_printf(problem, "%s U+%04X", i ? "," : "",
                               g_array_index(missing, gunichar, i));
    if (missing->len > MAX_MISSING_NAMED)
        g_string_append_printf(problem, " and %u more", missing->len - MAX_MISSING_NAMED);
    return g_string_free(problem, false);
}

WordImage *typesetter_draw(Typesetter *typesetter, const WordSpec *spec, Size size, Size map_size)
{
    float aspect = (float)size.width / size.height;
    const Font *font = fonts_get(typesetter->fonts, spec->font);
    g_auto(Layout) layout = layout_new(spec, aspect, font->context, typesetter->loader);

    WordImage *image = g_atomic_rc_box_new(WordImage);
    *image = (WordImage){
        .size = size,
        .mask = draw_mask(&layout, size),
        .map_size = map_size,
        .map = draw_map(&layout, map_size, aspect),
        .box = layout.box,
        .em = layout.em_height,
        .problem = describe_problems(font, layout.missing),
    };
    return image;
}
