// Patches as scenes: fades, the hand, and palettes of their own.
#include "show_rig.h"

#define PROBE_SCENE(settings) "/scene '{\"look\": \"probe\", " settings "}'"
#define BRIGHT PROBE_SCENE("\"probe\": {\"level\": 1.5, \"tint\": [0.25, 0.25, 0.5]}")

TEST(a_fade_morphs_numbers_and_colours_over_beats)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /scene/fade 4; /probe/spin_rate 3");
    play_at(rig, 1, BRIGHT);
    assert_near(param_number(stored(rig, "/probe/level")), 1.5, 0);
    assert_near(number_at(rig, 1, "level"), 0.5, 0);
    assert_near(number_at(rig, 1.5, "level"), 0.75, EXACT);
    assert_near(number_at(rig, 2, "spin_rate"), 2, EXACT); // left out, so back to its default
    Given tint = given_at(rig, 2, "tint");
    assert_true(tint.value[0] > tint.value[1] + 0.1 && tint.value[2] > tint.value[1] + 0.1);
    assert_near(number_at(rig, 3, "level"), 1.5, 0);
    assert_near(number_at(rig, 3, "tint"), 0.25, 0);
}

TEST(a_control_touched_in_a_fade_goes_to_the_hand)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /scene/fade 4; /probe/spin_rate 3");
    play_at(rig, 1, BRIGHT);
    play_at(rig, 1.5, "/probe/level 0.125");
    assert_near(number_at(rig, 1.5, "level"), 0.125, 0);
    assert_near(number_at(rig, 2, "spin_rate"), 2, EXACT);
    assert_near(number_at(rig, 4, "level"), 0.125, 0);
}

TEST(a_second_fade_starts_from_what_is_showing)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /scene/fade 4");
    play_at(rig, 1, BRIGHT);
    play_at(rig, 2, PROBE_SCENE("\"probe\": {\"level\": 0}"));
    assert_near(number_at(rig, 2, "level"), 1, EXACT);
    assert_near(number_at(rig, 3, "level"), 0.5, EXACT);
}

TEST(a_fade_starts_on_the_line_and_keeps_to_its_beats)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /scene/fade 4; /tempo/quantize 4");
    play_at(rig, 1, BRIGHT);
    assert_near(number_at(rig, 2, "level"), 0.5, EXACT);
    play_at(rig, 3, "/tempo/half");
    assert_near(number_at(rig, 3, "level"), 1, EXACT);
    assert_near(number_at(rig, 4, "level"), 1.25, EXACT);
    assert_near(number_at(rig, 5, "level"), 1.5, EXACT);
}

TEST(with_no_fade_numbers_change_on_the_line)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /tempo/quantize 4");
    play_at(rig, 1, BRIGHT);
    assert_near(number_at(rig, 2 - MS, "level"), 0.5, 0);
    assert_near(number_at(rig, 2, "level"), 1.5, 0);
}

TEST(a_fade_sets_the_pace_of_the_look_and_the_palette)
{
    g_autoptr(Rig) rig = rig_new("/scene/fade 8");
    play_at(rig, 1, "/scene '{\"look\": \"chroma\", \"word\": \"a\"}'");
    assert_near(view_at(rig, 3).mix, 0.5, EXACT);
    play_at(rig, 6,
            "/scene '{\"look\": \"chroma\", \"word\": \"b\", \"chroma\": {\"palette\": "
            "\"pink_amber\"}}'");
    assert_near(number_at(rig, 7, "split"), 8.75, EXACT);
}

TEST(a_patch_adds_a_palette_and_fades_to_and_from_it)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word/index 2; /scene/fade 4");
    play_at(rig, 1,
            "/scene '{\"look\": \"chroma\", \"word\": \"a\", \"chroma\": {\"palette\": \"mine\","
            "\"palettes\": {\"mine\": {\"split\": 2.5}}}}'");
    assert_near(number_at(rig, 1, "split"), 10.5, EXACT);
    assert_near(number_at(rig, 2, "split"), 6.5, EXACT);
    play_at(rig, 4, "/scene '{\"look\": \"chroma\", \"word\": \"a\"}'");
    assert_near(number_at(rig, 4, "split"), 2.5, EXACT);
    assert_near(number_at(rig, 6, "split"), 9, EXACT);
    assert_true(is_refused(rig, "/chroma/palette mine"));
}

TEST(modulation_fades_out_and_in_with_its_patch)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /scene/fade 4; /audio/low 1; /mod/1/source low;"
                                 "/mod/1/target /probe/level; /mod/1/depth 0.5");
    play_at(
        rig, 1,
        PROBE_SCENE("\"mod\": {\"1\": {\"target\": \"/probe/spin_rate\", \"source\": \"low\"}}"));
    for (int i = 0; i <= 4; i++) {
        assert_near(number_at(rig, 1 + i * 0.5, "level"), 1.5 - i * 0.25, EXACT);
        assert_near(number_at(rig, 1 + i * 0.5, "spin_rate"), 1 + i * 0.25, EXACT);
    }
}

// Saves the show as text, and loads that into a fresh one.
static Rig *reopened(const Rig *rig)
{
    g_autoptr(Patch) patch = patch_capture(rig, NULL);
    g_autofree char *text = patch_to_text(patch);
    g_autofree char *quoted = g_shell_quote(text);
    g_autofree char *command = g_strconcat("/scene ", quoted, NULL);
    return rig_new(command);
}

TEST(a_sent_word_that_is_also_in_the_list_comes_back_in_its_palette)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word zap");
    assert_string_equal(text_of(rig, "/chroma/palette"), "peach_steel");
    g_autoptr(Rig) again = reopened(rig);
    assert_string_equal(view_at(again, 0).word, "zap");
    assert_string_equal(text_of(again, "/chroma/palette"), "peach_steel");
}

TEST(an_entry_keeps_its_palette_through_a_look_that_lacks_it)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0; /words 'a | palette=laser'");
    assert_string_equal(text_of(rig, "/blur/palette"), "ultraviolet");
    play_at(rig, 1, "/look chroma");
    assert_string_equal(text_of(rig, "/chroma/palette"), "laser");
}

#define TWO_PALETTES                                                                               \
    PROBE_SCENE(                                                                                   \
        "\"cycle\": {\"on\": false}, \"probe\": {\"palette\": \"dim\", \"palettes\": {"            \
        "\"hot\": {\"level\": 2}, \"dim\": {\"level\": 0.25, \"face\": {\"size\": 0.125}}}}")

TEST(a_patch_gives_palettes_to_a_look_that_has_none)
{
    g_autoptr(Rig) rig = rig_new(TWO_PALETTES);
    assert_near(number_at(rig, 0, "level"), 0.25, 0);
    g_autoptr(Rig) again = reopened(rig);
    assert_near(number_at(again, 0, "level"), 0.25, 0);
    assert_near(number_at(again, 0, "face/size"), 0.125, 0);
    play_at(again, 1, "/probe/palette/next");
    assert_near(number_at(again, 2, "level"), 2, 0);

    play_at(again, 2, "/scene/fade 4; /scene '{\"look\": \"probe\"}'");
    assert_near(number_at(again, 3, "level"), 1.25, EXACT);
    assert_near(number_at(again, 4, "level"), 0.5, 0);
    assert_true(is_refused(again, "/probe/palette hot"));
}

TEST(added_palettes_outlast_a_reload_of_their_look)
{
    g_autoptr(Rig) rig = rig_new(TWO_PALETTES);
    install_probe(rig, "uniform float level = 1.0; // [0, 2]\nvoid main() {}\n");
    assert_near(number_at(rig, 1, "level"), 0.25, 0);
}

TEST(an_added_palette_sets_what_the_looks_own_leave_alone)
{
    g_autoptr(Rig) rig = rig_new("/scene '{\"blur\": {\"palette\": \"rough\","
                                 "\"palettes\": {\"rough\": {\"grain\": 1}}}}'");
    assert_near(number_at(rig, 0, "grain"), 1, 0);
    play(rig, "/blur/palette jade");
    assert_near(number_at(rig, 2, "grain"), 0.4, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fade_morphs_numbers_and_colours_over_beats),
        cmocka_unit_test(a_control_touched_in_a_fade_goes_to_the_hand),
        cmocka_unit_test(a_second_fade_starts_from_what_is_showing),
        cmocka_unit_test(a_fade_starts_on_the_line_and_keeps_to_its_beats),
        cmocka_unit_test(with_no_fade_numbers_change_on_the_line),
        cmocka_unit_test(a_fade_sets_the_pace_of_the_look_and_the_palette),
        cmocka_unit_test(a_patch_adds_a_palette_and_fades_to_and_from_it),
        cmocka_unit_test(modulation_fades_out_and_in_with_its_patch),
        cmocka_unit_test(a_sent_word_that_is_also_in_the_list_comes_back_in_its_palette),
        cmocka_unit_test(an_entry_keeps_its_palette_through_a_look_that_lacks_it),
        cmocka_unit_test(a_patch_gives_palettes_to_a_look_that_has_none),
        cmocka_unit_test(added_palettes_outlast_a_reload_of_their_look),
        cmocka_unit_test(an_added_palette_sets_what_the_looks_own_leave_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
