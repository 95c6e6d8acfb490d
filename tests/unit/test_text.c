// Measures the pictures that the typesetter draws. Needs the Quicksand, Inter and Noto fonts.
#include "unit.h"

#include "text/typesetter.h"

#include <fontconfig/fontconfig.h>
#include <glib/gstdio.h>
#include <math.h>

#define QUICKSAND "Quicksand Bold"
#define INTER "Inter ExtraBold"

static const Size PICTURE = {640, 360};

static Typesetter *typesetter;

// The typesetter only reads a spec's strings, so plain ones will do.
static WordSpec word(const char *text)
{
    return (WordSpec){
        .text = (char *)text,
        .font = INTER,
        .size = 0.42f,
        .fit = 0.78f,
        .center = 0.5f,
        .baseline = 0.626f,
        .tracking = 0.02f,
        .leading = 1.1f,
    };
}

static WordImage *draw_spec(WordSpec spec)
{
    return typesetter_draw(typesetter, &spec, PICTURE, PICTURE);
}

static WordImage *draw(const char *text)
{
    return draw_spec(word(text));
}

static WordImage *draw_in(const char *font, const char *text)
{
    WordSpec spec = word(text);
    spec.font = (char *)font;
    return draw_spec(spec);
}

static size_t area(Size size)
{
    return (size_t)size.width * size.height;
}

static uint8_t coverage_at(const WordImage *image, int x, int y)
{
    return image->map[2 * ((size_t)y * image->map_size.width + x)];
}

static uint8_t order_at(const WordImage *image, int x, int y)
{
    return image->map[2 * ((size_t)y * image->map_size.width + x) + 1];
}

static double mean_of(const uint8_t *bytes, size_t count, size_t stride)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += bytes[i * stride];
    return (double)sum / count / 255;
}

static double mask_ink(const WordImage *image)
{
    return mean_of(image->mask, area(image->size), 1);
}

static double map_ink(const WordImage *image)
{
    return mean_of(image->map, area(image->map_size), 2);
}

static Box measure_box(const WordImage *image)
{
    Box box = {1, 1, 0, 0};
    float width = image->size.width, height = image->size.height;
    for (int y = 0; y < image->size.height; y++)
        for (int x = 0; x < image->size.width; x++)
            if (image->mask[(size_t)y * image->size.width + x])
                box = (Box){fminf(box.left, x / width), fminf(box.bottom, y / height),
                            fmaxf(box.right, (x + 1) / width), fmaxf(box.top, (y + 1) / height)};
    return box;
}

// The next four functions release the images that they are given.

static bool same_picture(WordImage *a, WordImage *b)
{
    bool same = memcmp(a->mask, b->mask, area(a->size)) == 0 &&
                memcmp(a->map, b->map, 2 * area(a->map_size)) == 0 &&
                g_strcmp0(a->problem, b->problem) == 0;
    word_image_unref(a);
    word_image_unref(b);
    return same;
}

static Box box_of(WordImage *image)
{
    Box box = image->box;
    word_image_unref(image);
    return box;
}

static int count_lines(WordImage *image)
{
    int lines = 0;
    bool was_inked = false;
    for (size_t start = 0; start < area(image->size); start += image->size.width) {
        bool is_inked = mean_of(image->mask + start, image->size.width, 1) > 0;
        lines += is_inked && !was_inked;
        was_inked = is_inked;
    }
    word_image_unref(image);
    return lines;
}

static int count_letters(WordImage *image)
{
    bool seen[256] = {false};
    int letters = 0;
    for (size_t i = 0; i < area(image->map_size); i++) {
        letters += !seen[image->map[2 * i + 1]];
        seen[image->map[2 * i + 1]] = true;
    }
    word_image_unref(image);
    return letters;
}

static char *installed_file(const char *postscript_name)
{
    const FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);
    for (int i = 0; i < fonts->nfont; i++) {
        FcChar8 *name, *path;
        if (FcPatternGetString(fonts->fonts[i], FC_POSTSCRIPT_NAME, 0, &name) == FcResultMatch &&
            FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
            g_str_equal((const char *)name, postscript_name))
            return g_strdup((const char *)path);
    }
    fail_msg("%s is not installed", postscript_name);
    return NULL;
}

TEST(a_copied_spec_outlives_its_original)
{
    WordSpec original = word(g_ref_string_new("glow"));
    original.font = g_ref_string_new(INTER);
    WordSpec copy = word_spec_copy(&original), same = word("glow"), other = word("flow");
    word_spec_clear(&original);
    assert_true(word_spec_equal(&copy, &same));
    assert_false(word_spec_equal(&copy, &other));
    same.leading = 2;
    assert_false(word_spec_equal(&copy, &same));
    word_spec_clear(&copy);
}

TEST(a_word_stands_centered_on_its_baseline)
{
    WordSpec spec = word("HI");
    spec.center = 0.3f;
    g_autoptr(WordImage) image = draw_spec(spec);
    Box ink = measure_box(image);
    assert_float_equal(image->em, spec.size, 0);
    assert_float_equal(image->box.bottom, 1 - spec.baseline, 1e-5);
    assert_float_equal(image->box.left + image->box.right, 2 * spec.center, 1e-5);
    assert_float_equal(ink.left, image->box.left, 1.0f / PICTURE.width);
    assert_float_equal(ink.right, image->box.right, 1.0f / PICTURE.width);
    assert_float_equal(ink.bottom, image->box.bottom, 1.0f / PICTURE.height);
    assert_float_equal(ink.top, image->box.top, 1.0f / PICTURE.height);
}

TEST(shrunk_and_wrapped_words_keep_their_middle)
{
    Box plain = box_of(draw("HI")), shrunk = box_of(draw("HIGHLIGHTING"));
    Box stacked = box_of(draw("HI\nHI\nHI"));
    assert_float_equal(shrunk.right - shrunk.left, 0.78, 1e-4);
    assert_float_equal(shrunk.top + shrunk.bottom, plain.top + plain.bottom, 0.01);
    assert_float_equal(stacked.top + stacked.bottom, plain.top + plain.bottom, 0.01);
    assert_float_equal(stacked.top - stacked.bottom, 0.8, 0.02);
}

TEST(a_stack_of_marks_fits_the_height)
{
    g_autoptr(GString) text = g_string_new("a");
    for (int i = 0; i < 40; i++)
        g_string_append(text, "\u0308");
    g_autoptr(WordImage) image = draw_in("Noto Sans", text->str);
    assert_true(image->em < 0.2f);
    assert_true(image->box.top < 0.93f);
}

TEST(the_picture_is_the_same_at_any_size)
{
    WordSpec spec = word("Glow up 😀");
    g_autoptr(WordImage) small = typesetter_draw(typesetter, &spec, (Size){1280, 720}, PICTURE);
    g_autoptr(WordImage) large = typesetter_draw(typesetter, &spec, (Size){3840, 2160}, PICTURE);
    assert_memory_equal(small->map, large->map, 2 * area(PICTURE));
    assert_memory_equal(&small->box, &large->box, sizeof(Box));
    assert_float_equal(small->em, large->em, 0);
    assert_float_equal(mask_ink(small), mask_ink(large), 2e-4);
}

TEST(the_largest_picture_is_drawn_whole)
{
    WordSpec spec = word("S");
    spec.size = 1.5f;
    spec.baseline = 1;
    Size squashed = {8192, 16}; // so that edges run along whole rows
    g_autoptr(WordImage) image = typesetter_draw(typesetter, &spec, (Size){8192, 8192}, squashed);
    assert_true(map_ink(image) > 0.1);
    assert_float_equal(mask_ink(image), map_ink(image), 1e-3);
}

TEST(a_word_moves_by_less_than_a_pixel)
{
    WordSpec nudged = word("I");
    nudged.center += 0.1f / PICTURE.width;
    assert_false(same_picture(draw("I"), draw_spec(nudged)));
}

TEST(blank_text_clears_the_stage)
{
    const char *blanks[] = {"", " ", "\n\t\r\n", "\u200b", "\u3000"};
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++) {
        g_autoptr(WordImage) image = draw(blanks[i]);
        assert_true(box_is_empty(image->box));
        assert_true(mask_ink(image) == 0);
        assert_null(image->problem);
    }
}

TEST(phrases_wrap_only_when_it_pays)
{
    assert_int_equal(count_lines(draw("DJ Koze")), 1);
    assert_int_equal(count_lines(draw_in(QUICKSAND, "DJ Koze")), 1);
    assert_int_equal(count_lines(draw("DJ\nKOZE")), 2);
    assert_int_equal(count_lines(draw("CHARLOTTE DE WITTE")), 2);
    assert_int_equal(count_lines(draw("ANTI-ESTABLISHMENT/ARIANISM")), 1);
    assert_true(count_lines(draw("東京の夜はまだ終わらない")) > 1);
    assert_true(same_picture(draw("🔥🔥🔥🔥🔥🔥"), draw("🔥🔥🔥\n🔥🔥🔥")));

    WordSpec spec = word("DJ KOZE");
    assert_int_equal(count_lines(typesetter_draw(typesetter, &spec, (Size){360, 640}, PICTURE)), 2);
}

TEST(lines_are_balanced)
{
    assert_true(same_picture(draw("go on and on and on"), draw("go on and\non and on")));
}

TEST(case_and_accents_follow_unicode)
{
    WordSpec upper = word("straße é"), lower = word("ΟΔΟΣ");
    upper.letter_case = CASE_UPPER;
    lower.letter_case = CASE_LOWER;
    assert_true(same_picture(draw_spec(upper), draw("STRASSE É")));
    assert_true(same_picture(draw_spec(lower), draw("οδος")));
    assert_true(same_picture(draw("Vi\u1ec7t"), draw("Vie\u0302\u0323t")));
}

TEST(tracking_spares_joined_scripts)
{
    const char *texts[] = {"مرحبا", "नमस्ते", "abc"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        WordSpec tracked = word(texts[i]);
        tracked.tracking = 0.3f;
        bool is_joined = !g_str_is_ascii(texts[i]);
        assert_int_equal(same_picture(draw(texts[i]), draw_spec(tracked)), is_joined);
    }
}

TEST(font_names_find_the_right_file)
{
    const char *names[][2] = {
        {QUICKSAND, "Quicksand-Bold"},
        {INTER, "Inter-ExtraBold"},
        {"inter extra bold", "Inter-ExtraBold"},
        {"Inter-800", "Inter-ExtraBold"},
        {"Inter UltraBold", "Inter-ExtraBold"},
        {"Inter", "Inter-Regular"},
        {"quicksand medium", "Quicksand-Medium"},
        {"Inter Heavy Italic", "Inter-BlackItalic"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = installed_file(names[i][1]);
        if (!same_picture(draw_in(names[i][0], "Rag"), draw_in(path, "Rag")))
            fail_msg("\"%s\" is not %s", names[i][0], path);
    }
    assert_false(same_picture(draw_in(QUICKSAND, "Rag"), draw_in(INTER, "Rag")));
}

TEST(a_family_may_end_in_a_style_word_or_a_number)
{
    const char *families[] = {"Noto Sans Old Italic", "Noto Sans Symbols 2", "sans-serif bold"};
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        g_autoptr(WordImage) image = draw_in(families[i], "a");
        assert_null(image->problem);
    }
}

TEST(fallback_fonts_keep_the_weight)
{
    const char *texts[] = {"שלום", "سلام", "कमल", "東京"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(WordImage) regular = draw_in("Quicksand", texts[i]);
        g_autoptr(WordImage) bold = draw_in(QUICKSAND, texts[i]);
        assert_null(bold->problem);
        assert_true(mask_ink(bold) > 1.2 * mask_ink(regular));
    }
}

TEST(a_font_file_is_used_once_it_is_there_and_only_where_it_is_named)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "font.ttf", NULL);
    g_autofree char *original = installed_file("Quicksand-Light");
    g_autofree char *bytes = NULL;
    size_t length;
    assert_true(g_file_get_contents(original, &bytes, &length, NULL));
    WordImage *before = draw_in("Quicksand 300", "Rag");

    g_autoptr(WordImage) absent = draw_in(path, "Rag");
    assert_contains(absent->problem, path);
    assert_true(g_file_set_contents(path, bytes, 100, NULL));
    g_autoptr(WordImage) truncated = draw_in(path, "Rag");
    assert_contains(truncated->problem, path);
    assert_true(mask_ink(truncated) > 0);
    assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    assert_true(same_picture(draw_in(path, "Rag"), draw_in(original, "Rag")));

    g_remove(path);
    g_rmdir(folder);
    assert_true(same_picture(before, draw_in("quicksand 300", "Rag")));
}

TEST(a_missing_family_is_named_and_replaced)
{
    g_autoptr(WordImage) image = draw_in("No Such Face Bold", "a");
    assert_contains(image->problem, "\"No Such Face Bold\"");
    assert_true(mask_ink(image) > 0);
}

TEST(missing_characters_are_named_and_left_out)
{
    g_autoptr(WordImage) image = draw("a\u0378\U0010FFF0\u0378b");
    g_autoptr(WordImage) without = draw("ab");
    assert_string_equal(image->problem, "no font has U+0378, U+10FFF0");
    assert_memory_equal(image->mask, without->mask, area(PICTURE));
}

TEST(a_smiley_has_a_face)
{
    g_autoptr(WordImage) image = draw("😀");
    Box box = image->box;
    double disc = G_PI / 4 * (box.right - box.left) * (box.top - box.bottom);
    assert_in_range(100 * mask_ink(image) / disc, 55, 88);
}

TEST(order_counts_whole_letters)
{
    assert_int_equal(count_letters(draw_in(QUICKSAND, "fifl")), 4);
    assert_int_equal(count_letters(draw_in("Noto Serif", "office")), 6);
    assert_int_equal(count_letters(draw("i x\u0323\u0302")), 2);
    assert_int_equal(count_letters(draw("👨‍👩‍👧🇩🇪👍🏿")), 3);

    g_autoptr(WordImage) lone = draw("é");
    g_autoptr(WordImage) spaced = draw("I I   I");
    assert_int_equal(order_at(lone, 0, 0), 128);
    assert_int_equal(order_at(spaced, PICTURE.width / 2, PICTURE.height / 2), 128);
}

TEST(order_is_reading_order)
{
    int right = PICTURE.width - 1, top = PICTURE.height - 1;
    g_autoptr(WordImage) latin = draw("HH\nHH");
    assert_int_equal(order_at(latin, 0, top), 0);
    assert_int_equal(order_at(latin, right, top), 85);
    assert_int_equal(order_at(latin, 0, 0), 170);
    assert_int_equal(order_at(latin, right, 0), 255);

    g_autoptr(WordImage) hebrew = draw("שלום!");
    assert_int_equal(order_at(hebrew, right, top / 2), 0);
    assert_int_equal(order_at(hebrew, 0, top / 2), 255);
}

// By brute force, in picture heights, to the ink of one letter or, for -1, of any.
static double distance_to_ink(const WordImage *image, int from_x, int from_y, int order)
{
    Size map = image->map_size;
    double aspect = (double)image->size.width / image->size.height, nearest = INFINITY;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            if (coverage_at(image, x, y) && (order < 0 || order_at(image, x, y) == order))
                nearest = fmin(nearest, hypot((x - from_x) * aspect / map.width,
                                              (double)(y - from_y) / map.height));
    return nearest;
}

static void assert_order_is_nearest(const WordImage *image, GRand *random)
{
    for (int i = 0; i < 20 && map_ink(image) > 0; i++) {
        int x = g_rand_int_range(random, 0, image->map_size.width);
        int y = g_rand_int_range(random, 0, image->map_size.height);
        assert_float_equal(distance_to_ink(image, x, y, order_at(image, x, y)),
                           distance_to_ink(image, x, y, -1), 1e-4);
    }
}

static void assert_ink_is_in_box(const WordImage *image)
{
    Box ink = measure_box(image), box = image->box;
    float across = 2.5f / image->size.width, up = 2.5f / image->size.height;
    assert_true(box_is_empty(ink) ||
                (ink.left >= box.left - across && ink.right <= box.right + across &&
                 ink.bottom >= box.bottom - up && ink.top <= box.top + up));
}

static char *random_text(GRand *random)
{
    // NOLINTBEGIN(misc-misleading-bidirectional): the override is escaped, and hides no code
    static const char *const parts[] = {"a",  "W",  "fi", " ",      " ",      "\n",     "\t",
                                        "ש",  "لا", "कि", "東",     "\u0301", "\u200d", "\u202e",
                                        "🇫🇷", "😀",  "<",  "\u0378", "\ufe0f", "ß",      "\u00ad"};
    // NOLINTEND(misc-misleading-bidirectional)
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, g_rand_boolean(random) ? 8 : 128); left; left--)
        g_string_append(text, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
    return g_string_free(text, false);
}

TEST(any_word_fits_and_maps_to_its_nearest_letter)
{
    static const Size sizes[] = {{16, 16},  {320, 180}, {180, 320},
                                 {640, 64}, {8192, 16}, {16, 999}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 150; i++) {
        g_autofree char *text = random_text(random);
        WordSpec spec = {
            .text = text,
            .font = g_rand_boolean(random) ? INTER : QUICKSAND,
            .letter_case = g_rand_int_range(random, CASE_AS_TYPED, CASE_LOWER + 1),
            .size = g_rand_double_range(random, 0, 1.5),
            .fit = g_rand_double_range(random, 0, 3),
            .center = g_rand_double(random),
            .baseline = g_rand_double(random),
            .tracking = g_rand_double_range(random, -0.5, 1),
            .leading = g_rand_double_range(random, 0, 3),
        };
        Size map = {g_rand_int_range(random, 16, 96), g_rand_int_range(random, 16, 96)};
        g_autoptr(WordImage) image =
            typesetter_draw(typesetter, &spec, sizes[i % G_N_ELEMENTS(sizes)], map);
        assert_true(image->em >= 0 && image->em <= spec.size);
        assert_true(image->box.right - image->box.left <= spec.fit + 1e-4f);
        assert_true(image->box.top - image->box.bottom <= 0.8001f);
        assert_ink_is_in_box(image);
        assert_order_is_nearest(image, random);
    }
}

static void *draw_alone(void *spec)
{
    Typesetter *own = typesetter_new();
    for (int i = 0; i < 20; i++)
        word_image_unref(typesetter_draw(own, spec, PICTURE, PICTURE));
    WordImage *image = typesetter_draw(own, spec, PICTURE, PICTURE);
    typesetter_free(own);
    return image;
}

TEST(two_threads_draw_the_same_picture)
{
    WordSpec spec = word("ab שלום 東 😀");
    GThread *first = g_thread_new("first", draw_alone, &spec);
    GThread *second = g_thread_new("second", draw_alone, &spec);
    assert_true(same_picture(g_thread_join(first), g_thread_join(second)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copied_spec_outlives_its_original),
        cmocka_unit_test(a_word_stands_centered_on_its_baseline),
        cmocka_unit_test(shrunk_and_wrapped_words_keep_their_middle),
        cmocka_unit_test(a_stack_of_marks_fits_the_height),
        cmocka_unit_test(the_picture_is_the_same_at_any_size),
        cmocka_unit_test(the_largest_picture_is_drawn_whole),
        cmocka_unit_test(a_word_moves_by_less_than_a_pixel),
        cmocka_unit_test(blank_text_clears_the_stage),
        cmocka_unit_test(phrases_wrap_only_when_it_pays),
        cmocka_unit_test(lines_are_balanced),
        cmocka_unit_test(case_and_accents_follow_unicode),
        cmocka_unit_test(tracking_spares_joined_scripts),
        cmocka_unit_test(font_names_find_the_right_file),
        cmocka_unit_test(a_family_may_end_in_a_style_word_or_a_number),
        cmocka_unit_test(fallback_fonts_keep_the_weight),
        cmocka_unit_test(a_font_file_is_used_once_it_is_there_and_only_where_it_is_named),
        cmocka_unit_test(a_missing_family_is_named_and_replaced),
        cmocka_unit_test(missing_characters_are_named_and_left_out),
        cmocka_unit_test(a_smiley_has_a_face),
        cmocka_unit_test(order_counts_whole_letters),
        cmocka_unit_test(order_is_reading_order),
        cmocka_unit_test(any_word_fits_and_maps_to_its_nearest_letter),
        cmocka_unit_test(two_threads_draw_the_same_picture),
    };
    typesetter = typesetter_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    typesetter_free(typesetter);
    return failures;
}
