// The walk through a list, the cue, and how one word takes over from another.
#include "show_rig.h"

#include "look/entry.h"

static const char *step(Rig *rig, const char *command)
{
    play(rig, command);
    return g_intern_string(text_of(rig, "/word"));
}

TEST(blur_holds_its_words_unevenly)
{
    g_autoptr(Rig) rig = rig_new("");
    const double holds[] = {0.7 * 1.45, 0.7 * 0.9, 0.7};
    double rest = 0;
    for (int i = 0; i < 7; i++) {
        assert_near(next_swap(rig), rest + holds[i % 3] + 0.4, MS);
        rest += holds[i % 3] + 0.8;
    }
}

TEST(three_words_and_six_palettes_advance_together)
{
    g_autoptr(Rig) rig = rig_new("");
    const char *words[] = {"hello", "pookie", "monkey"};
    const char *palettes[] = {"ultraviolet", "molten", "bubblegum", "electric", "jade", "sunburst"};
    for (int i = 0; i < 14; i++) {
        assert_string_equal(view_at(rig, rig->now).word, words[i % 3]);
        assert_string_equal(text_of(rig, "/blur/palette"), palettes[i % 6]);
        next_swap(rig);
    }
}

TEST(chroma_swaps_at_the_peak_of_its_disperse)
{
    g_autoptr(Rig) rig = rig_new("/look chroma");
    assert_near(view_at(rig, 1.15).inputs.disperse, 0, EXACT);
    assert_near(view_at(rig, 1.15 + 0.06).inputs.disperse, 0.125, EXACT);
    assert_near(view_at(rig, 1.15 + 0.12).inputs.disperse, 0.5, EXACT);
    assert_string_equal(view_at(rig, 1.389).word, "boom");
    assert_near(view_at(rig, 1.39).inputs.disperse, 1, EXACT);
    assert_near(number_at(rig, 1.39, "split"), (9 + 7.5) / 2, EXACT);
    assert_string_equal(view_at(rig, 1.391).word, "poof");
    assert_near(view_at(rig, 1.39 + 0.16).inputs.disperse, 0.5, EXACT);
    assert_near(view_at(rig, 1.39 + 0.32).inputs.disperse, 0, EXACT);
    assert_near(next_swap(rig), 1.71 + 1.39, MS);
}

TEST(the_cycle_gives_a_transition_its_whole_length)
{
    g_autoptr(Rig) rig = rig_new("/blur/hold_ms 0");
    play_at(rig, 0.1, "/blur/morph_sec 4");
    assert_near(next_swap(rig), 0.4, MS);
    assert_near(next_swap(rig), 0.8 + 2, MS);
    assert_near(next_swap(rig), 0.8 + 6, MS);
}

TEST(choosing_a_word_stops_the_cycle)
{
    const char *commands[] = {"/word drop", "/word/next", "/word/prev", "/word/index 2",
                              "/word/cue drop; /word/go"};
    const char *words[] = {"drop", "pookie", "monkey", "monkey", "drop"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Rig) rig = rig_new("");
        play_at(rig, 0.5, commands[i]);
        assert_near(next_swap(rig), 0.9, MS);
        assert_string_equal(view_at(rig, 100).word, words[i]);
        assert_false(param_is_on(stored(rig, "/cycle/on")));
        play(rig, "/cycle/on 1");
        assert_near(next_swap(rig), 100.4, MS);
    }
}

TEST(a_cue_is_unseen_until_go)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0");
    play_at(rig, 1, "/word/go; /word/cue Berlin");
    assert_string_equal(view_at(rig, 1.1).to, "hello");
    assert_string_equal(view_at(rig, 5).to, "hello");
    play(rig, "/word/go");
    assert_string_equal(view_at(rig, 6).from, "Berlin");
}

TEST(an_empty_word_clears_the_stage_and_a_bad_one_changes_nothing)
{
    g_autoptr(Rig) rig = rig_new("/word stay");
    g_autofree char *letters = g_strnfill(WORD_LIMIT + 1, 'a');
    g_autofree char *too_long = g_strconcat("/word ", letters, NULL);
    assert_true(is_refused(rig, too_long));
    assert_true(is_refused(rig, "/word \xff\xfe"));
    assert_string_equal(view_at(rig, 2).word, "stay");
    play(rig, "/word ''");
    assert_string_equal(view_at(rig, 3).word, "");
}

TEST(an_entry_names_its_palette_and_hold)
{
    g_autoptr(Rig) rig = rig_new("/words 'a | palette=jade hold=2s' 'b | hold=3beats' c");
    assert_string_equal(view_at(rig, 0).word, "a");
    assert_string_equal(text_of(rig, "/blur/palette"), "jade");
    assert_near(next_swap(rig), 2.4, MS);
    assert_string_equal(text_of(rig, "/blur/palette"), "sunburst");
    assert_near(next_swap(rig), 2.8 + 1.5 + 0.4, MS);
}

TEST(an_entry_with_an_unknown_palette_is_reported_and_shown)
{
    g_autoptr(Rig) rig = rig_new("/words a 'b | palette=plaid'");
    next_swap(rig);
    g_autofree char *message = report_current(rig->report);
    assert_contains(message, "no palette \"plaid\"");
    assert_string_equal(view_at(rig, rig->now).word, "b");
}

TEST(the_walk_cannot_reach_a_palette_that_the_look_lacks)
{
    g_autoptr(Rig) rig = rig_new("/words a b");
    assert_true(is_refused(rig, "/cycle/palette plaid"));
    assert_false(is_refused(rig, "/cycle/palette jade"));
}

TEST(an_edited_list_keeps_its_place)
{
    g_autoptr(Rig) rig = rig_new("/words a b c; /word/next");
    assert_string_equal(step(rig, "/words z a b d"), "b");
    assert_string_equal(step(rig, "/word/next"), "d");
    assert_string_equal(step(rig, "/words x y"), "x");
    assert_string_equal(step(rig, "/words"), "hello");
}

TEST(a_shuffle_deals_each_word_once_a_round_and_none_twice_running)
{
    g_autoptr(Rig) rig = rig_new("/words a b c d e; /cycle/shuffle 1");
    g_autoptr(GHashTable) orders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char dealt[5 * 40 + 1] = "a";
    for (size_t i = 1; i < sizeof dealt - 1; i++) {
        dealt[i] = *step(rig, "/word/next");
        assert_int_not_equal(dealt[i], dealt[i - 1]);
    }
    for (const char *round = dealt; *round; round += 5) {
        for (const char *word = "abcde"; *word; word++)
            assert_non_null(memchr(round, *word, 5));
        g_hash_table_add(orders, g_strndup(round, 5));
    }
    assert_true(g_hash_table_size(orders) > 20);
    for (size_t i = sizeof dealt - 2; i-- > 0;)
        assert_int_equal(*step(rig, "/word/prev"), dealt[i]);
}

TEST(a_shuffle_goes_on_from_a_word_that_was_jumped_to)
{
    g_autoptr(Rig) rig = rig_new("/words a b c; /cycle/shuffle 1");
    for (int i = 0; i < 30; i++) {
        const char *jumped_to = step(rig, "/word/index 1");
        assert_ptr_not_equal(step(rig, "/word/next"), jumped_to);
    }
}

TEST(a_list_of_ten_thousand_is_shuffled_whole)
{
    enum { COUNT = 10000 };
    g_autoptr(Rig) rig = rig_new("/cycle/shuffle 1");
    g_autoptr(Command) words = command_new("/words");
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *word = g_strdup_printf("word %d", i);
        command_add_text(words, word);
    }
    assert_true(dispatch_command(rig, words, NULL));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < COUNT; i++) {
        assert_true(g_hash_table_add(seen, g_strdup(text_of(rig, "/word"))));
        play(rig, "/word/next");
    }
}

TEST(the_seed_chooses_the_shuffle)
{
    const char *seeds[] = {"/cycle/seed 1", "/cycle/seed 1", "/cycle/seed 2"};
    char dealt[3][8] = {""};
    for (int i = 0; i < 3; i++) {
        g_autoptr(Rig) rig = rig_new("/words a b c d e f g h; /cycle/shuffle 1");
        play(rig, seeds[i]);
        for (int n = 0; n < 7; n++)
            dealt[i][n] = *step(rig, "/word/next");
    }
    assert_string_equal(dealt[0], dealt[1]);
    assert_string_not_equal(dealt[0], dealt[2]);
}

TEST(a_word_sent_in_a_transition_hurries_it_and_the_last_one_wins)
{
    g_autoptr(Rig) rig = rig_new("/word a");
    play_at(rig, 1, "/word b");
    double progress = view_at(rig, 1.3).inputs.progress;
    play(rig, "/word c; /word d");
    assert_near(view_at(rig, 1.3).inputs.progress, progress, EXACT);
    assert_near(next_swap(rig), 1.3 + 0.25 * (0.5 - progress), MS);
    assert_string_equal(view_at(rig, rig->now).word, "b");
    assert_true(next_swap(rig) < 1.8);
    assert_string_equal(view_at(rig, rig->now).word, "d");
}

TEST(a_word_that_has_not_shown_yet_is_replaced)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /chroma/swap_sec 0.2; /word a");
    play_at(rig, 1, "/word b");
    play_at(rig, 1.1, "/word c");
    assert_near(next_swap(rig), 1.24, MS);
    assert_string_equal(view_at(rig, rig->now).word, "c");
}

TEST(quick_words_shorten_the_transition_and_slow_ones_restore_it)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0");
    for (int i = 0; i < 8; i++)
        play_at(rig, 1 + 0.2 * i, "/word/next");
    assert_near(next_swap(rig), 2.4 + 0.1, 0.02);
    play_at(rig, 5, "/word/next");
    assert_near(next_swap(rig), 5.4, MS);
}

TEST(size_and_place_move_at_once_and_case_and_font_make_a_transition)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0");
    play_at(rig, 1, "/text/size 0.5; /text/x 0.25; /text/tracking 0.1");
    g_auto(Frame) moved = frame_at(rig, 1);
    assert_near(moved.scene->inputs.progress, 1, 0);
    assert_near(moved.scene->to.size, 0.17, EXACT);
    assert_near(moved.scene->to.center, 0.25, EXACT);
    assert_near(moved.scene->to.tracking, 0.115, EXACT);

    play(rig, "/text/case upper; /text/font Serif");
    g_auto(Frame) changing = frame_at(rig, 1.4);
    assert_near(changing.scene->inputs.progress, 0.5, EXACT);
    assert_string_equal(changing.scene->from.font, "Quicksand Bold");
    assert_string_equal(changing.scene->to.font, "Serif");
    assert_int_equal(changing.scene->to.letter_case, CASE_UPPER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blur_holds_its_words_unevenly),
        cmocka_unit_test(three_words_and_six_palettes_advance_together),
        cmocka_unit_test(chroma_swaps_at_the_peak_of_its_disperse),
        cmocka_unit_test(the_cycle_gives_a_transition_its_whole_length),
        cmocka_unit_test(choosing_a_word_stops_the_cycle),
        cmocka_unit_test(a_cue_is_unseen_until_go),
        cmocka_unit_test(an_empty_word_clears_the_stage_and_a_bad_one_changes_nothing),
        cmocka_unit_test(an_entry_names_its_palette_and_hold),
        cmocka_unit_test(an_entry_with_an_unknown_palette_is_reported_and_shown),
        cmocka_unit_test(the_walk_cannot_reach_a_palette_that_the_look_lacks),
        cmocka_unit_test(an_edited_list_keeps_its_place),
        cmocka_unit_test(a_shuffle_deals_each_word_once_a_round_and_none_twice_running),
        cmocka_unit_test(a_shuffle_goes_on_from_a_word_that_was_jumped_to),
        cmocka_unit_test(a_list_of_ten_thousand_is_shuffled_whole),
        cmocka_unit_test(the_seed_chooses_the_shuffle),
        cmocka_unit_test(a_word_sent_in_a_transition_hurries_it_and_the_last_one_wins),
        cmocka_unit_test(a_word_that_has_not_shown_yet_is_replaced),
        cmocka_unit_test(quick_words_shorten_the_transition_and_slow_ones_restore_it),
        cmocka_unit_test(size_and_place_move_at_once_and_case_and_font_make_a_transition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
