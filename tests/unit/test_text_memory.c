// Drawing words does not make the program grow. Sanitizers hold on to freed memory, so this is
// built only without them.
#include "unit.h"

#include "text/typesetter.h"

#include <fontconfig/fontconfig.h>
#include <sys/resource.h>

static void draw_numbered(Typesetter *typesetter, int number, Size size, Size map_size)
{
    char text[32];
    g_snprintf(text, sizeof text, "b%x", number);
    WordSpec spec = {
        .text = text,
        .font = "Inter ExtraBold",
        .size = 0.4f + number * 1e-5f,
        .fit = 0.78f,
        .center = 0.5f,
        .baseline = 0.626f,
    };
    word_image_unref(typesetter_draw(typesetter, &spec, size, map_size));
}

static long peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

TEST(memory_stays_flat)
{
    Typesetter *typesetter = typesetter_new();
    long warm = 0;
    for (int i = 0; i < 10000; i++) {
        draw_numbered(typesetter, i, (Size){160 + i % 97, 90 + i % 89}, (Size){64, 36});
        if (i == 500)
            warm = peak_memory();
    }
    assert_in_range(peak_memory(), warm, warm + warm / 50);
    typesetter_free(typesetter);
}

static char *any_font_file(void)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"Quicksand");
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, wanted, &result);
    FcChar8 *file;
    assert_int_equal(FcPatternGetString(match, FC_FILE, 0, &file), FcResultMatch);
    char *path = g_strdup((const char *)file);
    FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    return path;
}

// The leak checker cannot watch this, because it is told to overlook fontconfig.
TEST(font_files_are_let_go)
{
    g_autofree char *file = any_font_file();
    g_autoptr(GString) path = g_string_new(file);
    Typesetter *typesetter = typesetter_new();
    long warm = 0;
    for (int i = 0; i < 150; i++) {
        g_string_prepend(path, "/."); // a new name for the same file
        WordSpec spec = {.text = "a", .font = path->str, .size = 0.4f, .fit = 1};
        word_image_unref(typesetter_draw(typesetter, &spec, (Size){16, 16}, (Size){16, 16}));
        if (i == 50)
            warm = peak_memory();
    }
    assert_in_range(peak_memory(), warm, warm + warm / 5);
    typesetter_free(typesetter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat),
        cmocka_unit_test(font_files_are_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
