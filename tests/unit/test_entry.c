// Word lists, as people type them.
#include "unit.h"

#include "look/entry.h"

#include <glib/gstdio.h>

static GPtrArray *read_list(const char *text, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("halation-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "list.txt", NULL);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    GPtrArray *entries = entries_read(path, error);
    g_remove(path);
    g_rmdir(folder);
    return entries;
}

TEST(options_are_read_in_any_usual_spelling)
{
    const struct {
        const char *line;
        Entry wanted;
    } cases[] = {
        {"boom", {"boom", NULL, 0, false}},
        {"A | B", {"A | B", NULL, 0, false}},
        {"A | Holden", {"A | Holden", NULL, 0, false}},
        {"A | B|palette=jade", {"A | B", "jade", 0, false}},
        {"a | Palette: Jade, HOLD = 4 beats", {"a", "jade", 4, true}},
        {"a | hold=500ms palette=jade", {"a", "jade", 0.5, false}},
        {"a | hold=1.5", {"a", NULL, 1.5, false}},
        {"a | hold=1,5s", {"a", NULL, 1.5, false}},
        {"a | hold=2,palette=jade", {"a", "jade", 2, false}},
        {"a | hold=2 secs", {"a", NULL, 2, false}},
        {"a | hold=1 second", {"a", NULL, 1, false}},
        {"a | hold=2 bars", {"a", NULL, 8, true}},
        {"a | palette=jade | hold=2", {"a", "jade", 2, false}},
        {"| hold=2", {"", NULL, 2, false}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Entry *wanted = &cases[i].wanted;
        g_auto(Entry) entry = {0};
        if (!entry_parse(cases[i].line, &entry, NULL) || strcmp(entry.text, wanted->text) != 0 ||
            g_strcmp0(entry.palette, wanted->palette) != 0 || entry.hold != wanted->hold ||
            entry.hold_in_beats != wanted->hold_in_beats)
            fail_msg("misread \"%s\"", cases[i].line);
    }
}

TEST(options_that_make_no_sense_are_refused)
{
    const char *lines[] = {"a | hold=",        "a | hold=nan",      "a | hold=-1",
                           "a | hold=2 years", "a | hold=2 size=3", "a | palette="};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_false(entry_check(lines[i], NULL));
}

TEST(a_file_may_have_a_bom_any_line_ends_and_stray_space)
{
    g_autoptr(GPtrArray) entries =
        read_list("\xef\xbb\xbf DJ One \r\n\r\n\t#2\u00a0\r\n<b>Bj\u00f6rk</b>\rlast", NULL);
    const char *wanted[] = {"DJ One", "#2", "<b>Bj\u00f6rk</b>", "last"};
    assert_int_equal(entries->len, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_string_equal(entries->pdata[i], wanted[i]);
}

TEST(a_bad_file_is_refused_with_its_line)
{
    const char *cases[][2] = {{"a\r\n\r\nb | hold=x\r\n", "list.txt:3: cannot read"},
                              {" \n\n", "list.txt:1: the list has no words"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_list(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_read_in_any_usual_spelling),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
        cmocka_unit_test(a_file_may_have_a_bom_any_line_ends_and_stray_space),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
