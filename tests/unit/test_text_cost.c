// What drawing a word costs in time and memory. Sanitizers distort both, so they skip these tests.
#include "unit.h"

#include "text/typesetter.h"

#include <fontconfig/fontconfig.h>
#include <sys/resource.h>
#include <time.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
#define CAN_MEASURE false
#elif defined(__has_feature)
#define CAN_MEASURE !(__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define CAN_MEASURE true
#endif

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
    if (!CAN_MEASURE)
        skip();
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
    if (!CAN_MEASURE)
        skip();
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

TEST(a_word_can_be_redrawn_every_frame)
{
    if (!CAN_MEASURE)
        skip();
    enum { WORDS = 200 };
    Typesetter *typesetter = typesetter_new();
    clock_t start = clock();
    for (int i = 0; i < WORDS; i++)
        draw_numbered(typesetter, 0xa00 + i, (Size){1920, 1080}, (Size){640, 368});
    double milliseconds = 1000.0 * (clock() - start) / CLOCKS_PER_SEC / WORDS;
    print_message("%.2f ms a word\n", milliseconds);
    assert_true(milliseconds < 5); // with room for a slow machine
    typesetter_free(typesetter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat),
        cmocka_unit_test(font_files_are_let_go),
        cmocka_unit_test(a_word_can_be_redrawn_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
