// OSC address patterns, against the rules of OSC 1.0 and 1.1 and against regular expressions.
#include "unit.h"

#include "param/pattern.h"

#include <glib.h>

TEST(patterns_keep_to_the_specification)
{
    static const struct {
        const char *pattern, *address;
        bool matches;
    } CASES[] = {
        {"/{blur,chroma}*/grain", "/blur/grain", true},
        {"/{blur,chroma}*/grain", "/chroma/grain", true},
        {"/word{,s}", "/word", true},
        {"/word{s,}", "/words", true},
        {"/{a,ab}c", "/abc", true},
        {"/mod/[1-]", "/mod/1", true},
        {"/mod/[1-]", "/mod/-", true},
        {"/mod/[1-]", "/mod/2", false},
        {"/mod/[!1-3]", "/mod/2", false},
        {"/mod/[!1-3]", "/mod/4", true},
        {"/mod/[1!]", "/mod/2", false},
        {"/[ab-d]", "/c", true},
        {"/*", "/blur/grain", false},
        {"/blur?grain", "/blur/grain", false},
        {"/blur[!a]grain", "/blur/grain", false},
        {"//grain", "/grain", true},
        {"//grain", "/a/b/grain", true},
        {"/a////grain", "/a/b/grain", true},
        {"//grain", "/a/fine_grain", false},
        {"/a//b//c//d//e//f", "/a/b/c/d/e/x/f", true},
        {"/{blur/grain,a}", "/blur/grain", false},
        {"/[a", "/a", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        if (pattern_matches(CASES[i].pattern, CASES[i].address) != CASES[i].matches)
            fail_msg("%s on %s", CASES[i].pattern, CASES[i].address);
    }
}

TEST(patterns_agree_with_regular_expressions)
{
    static const char *const ELEMENTS[][2] = {
        {"a", "a"},         {"b", "b"},        {"?", "[^/]"},    {"*", "[^/]*"},
        {"[a-c]", "[a-c]"}, {"[!a]", "[^a/]"}, {"[b-]", "[-b]"}, {"{a,ab}", "(a|ab)"},
        {"{,b}", "(|b)"},   {"/a", "/a"},      {"/*", "/[^/]*"}, {"//?", "(/[^/]+)*/[^/]"},
    };
    static const char *const PIECES[] = {"a", "b", "c", "-", "/a", "/b"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    int matched = 0;
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) pattern = g_string_new("/a");
        g_autoptr(GString) regex = g_string_new("^/a");
        g_autoptr(GString) address = g_string_new("/a");
        for (int n = g_rand_int_range(rand, 1, 5); n > 0; n--) {
            const char *const *element = PICK(rand, ELEMENTS);
            g_string_append(pattern, element[0]);
            g_string_append(regex, element[1]);
        }
        for (int n = g_rand_int_range(rand, 0, 5); n > 0; n--) {
            const char *piece = PICK(rand, PIECES);
            g_string_append(address, piece);
        }
        bool expected =
            g_regex_match_simple(g_string_append_c(regex, '$')->str, address->str, 0, 0);
        if (pattern_matches(pattern->str, address->str) != expected)
            fail_msg("%s on %s", pattern->str, address->str);
        matched += expected;
    }
    assert_true(matched > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_keep_to_the_specification),
        cmocka_unit_test(patterns_agree_with_regular_expressions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
