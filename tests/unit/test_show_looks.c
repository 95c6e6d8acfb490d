// Palettes, changes of look, and new versions of a look.
#include "show_rig.h"

static double colourfulness(const float rgb[3])
{
    return fmaxf(rgb[0], fmaxf(rgb[1], rgb[2])) - fminf(rgb[0], fminf(rgb[1], rgb[2]));
}

TEST(palettes_do_not_pass_through_grey)
{
    const char *looks[][2] = {{"/look blur", "stop_2"}, {"/look chroma", "cool"}};
    for (int look = 0; look < 2; look++) {
        g_autoptr(Rig) rig = rig_new(looks[look][0]);
        for (int frame = 0; frame < 1100; frame++)
            assert_true(colourfulness(given_at(rig, frame * 0.01, looks[look][1]).value) > 0.35);
    }
}

TEST(the_wall_eases_from_light_to_dark_under_the_haze)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word/index 5");
    play_at(rig, 1, "/word/next");
    double last = number_at(rig, 1, "wall");
    assert_near(last, 0.95, EXACT);
    for (int frame = 1; frame < 60; frame++) {
        double wall = number_at(rig, 1 + frame / 60.0, "wall");
        assert_near(wall, last, 0.16);
        assert_true(wall == last || view_at(rig, rig->now).inputs.disperse > 0.5);
        last = wall;
    }
    assert_near(last, 0.11, EXACT);
}

TEST(a_set_value_holds_across_palettes_until_reset)
{
    g_autoptr(Rig) rig = rig_new("/look chroma");
    play(rig, "/chroma/split 4");
    for (int i = 0; i < 40; i++)
        assert_near(number_at(rig, i * 0.1, "split"), 4, 0);
    assert_near(number_at(rig, 4, "spectral"), 0.85, EXACT);
    play(rig, "/reset /chroma/split");
    assert_near(number_at(rig, 4, "split"), 10.5, EXACT);
    assert_near(number_at(rig, 5.5, "split"), 8, EXACT);
}

TEST(a_reset_finds_its_palette_while_a_word_waits_or_the_look_leaves)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word/index 2; /chroma/split 4; /chroma/bloom 1");
    play_at(rig, 1, "/word a");
    play_at(rig, 1.25, "/word b; /reset /chroma/split");
    assert_near(number_at(rig, 1.25, "split"), 10.5, EXACT);
    play_at(rig, 3, "/look blur; /reset /chroma/bloom");
    assert_near(param_number(stored(rig, "/chroma/bloom")), 1.52, EXACT);
}

TEST(a_chosen_palette_blends_in_and_stays_until_reset)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /chroma/swap_sec 0.2");
    play_at(rig, 0.2, "/chroma/palette pink_amber");
    assert_near(number_at(rig, 0.2, "split"), 9, EXACT);
    assert_near(number_at(rig, 0.3, "split"), 8.5, EXACT);
    assert_near(number_at(rig, 4, "split"), 8, EXACT);
    play(rig, "/chroma/palettes/pink_amber/split 3");
    assert_near(number_at(rig, 4, "split"), 3, EXACT);
    play(rig, "/reset /chroma/palette");
    assert_near(number_at(rig, 4.4, "split"), 10.5, EXACT);
}

TEST(a_change_of_look_cross_fades)
{
    g_autoptr(Rig) rig = rig_new("/crossfade_sec 1");
    play_at(rig, 0.5, "/look chroma");
    assert_near(view_at(rig, 0.5).mix, 0, 0);
    assert_string_equal(view_at(rig, 0.5).from, "boom");
    assert_near(next_swap(rig), 1, MS);
    assert_false(view_at(rig, 1.5).is_crossfading);
    assert_near(next_swap(rig), 1.5 + 1.39, MS);
}

TEST(changing_back_in_a_cross_fade_returns_smoothly)
{
    for (int i = 0; i < 14; i++) {
        g_autoptr(Rig) rig = rig_new("/word a");
        play_at(rig, 1, "/look chroma");
        double last = view_at(rig, 1 + i * 0.05).mix;
        play(rig, "/look blur");
        for (int step = 0; step < 1000; step++) {
            g_auto(Frame) frame = frame_at(rig, rig->now + MS);
            double chroma =
                g_str_equal(frame.scene->look->name, "blur") ? 1 - frame.mix : frame.mix;
            assert_near(chroma, last, 0.01);
            last = chroma;
        }
        assert_near(last, 0, 0);
    }
}

TEST(a_word_and_palette_sent_in_a_cross_fade_arrive)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 0.5, "/look chroma");
    play_at(rig, 0.8, "/word drop; /chroma/palette rust_mint");
    assert_near(number_at(rig, 0.8, "split"), 9, EXACT);
    assert_near(next_peak(rig), 1.04, MS);
    assert_string_equal(view_at(rig, 2).from, "drop");
    assert_near(number_at(rig, 2, "split"), 7.5, EXACT);
}

TEST(a_look_sent_with_a_word_comes_on_with_that_word)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 0.5, "/look chroma; /word drop; /chroma/palette rust_mint");
    assert_string_equal(view_at(rig, 0.6).from, "drop");
    assert_near(number_at(rig, 0.6, "split"), 7.5, EXACT);
}

TEST(a_look_waits_until_it_can_be_drawn)
{
    g_autoptr(Rig) rig = rig_new_empty();
    install_shipped(rig, "blur", false);
    install_shipped(rig, "chroma", false);
    show_start(rig);
    g_auto(Frame) early = frame_at(rig, 5);
    assert_null(early.scene);
    install_shipped(rig, "blur", true);
    assert_near(view_at(rig, 5.2).level, 0.5, EXACT);
    play(rig, "/look chroma");
    assert_near(next_swap(rig), 5 + 1.415, MS);
    assert_string_equal(view_at(rig, 10).look, "blur");
    install_shipped(rig, "chroma", true);
    assert_string_equal(view_at(rig, 11).look, "chroma");
}

TEST(values_and_phases_carry_over_a_new_version)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /probe/level 1.5; /probe/spin_rate 2");
    play_at(rig, 1, "/mod/1/target /probe/tint");
    install_probe(rig, "uniform float added = 0.75; // [0, 1] New\n"
                       "uniform float spin_rate = 1.0; // [0, 4] A rate\n"
                       "uniform float spin_phase;\n"
                       "uniform float level = 0.1; // [0, 1.25] A number\n"
                       "void main() { frag_color = vec4(added, level, spin_phase, 1.0); }\n");
    assert_near(number_at(rig, 1, "level"), 1.25, 0);
    assert_near(number_at(rig, 1, "added"), 0.75, 0);
    assert_near(given_at(rig, 1.5, "spin_rate").phase[0], 3, EXACT);
    assert_null(registry_find(rig->registry, "/probe/tint"));

    install_probe(rig, PROBE); // the slot finds its target again
    assert_near(number_at(rig, 10, "tint"), 0.625, EXACT);
}

TEST(a_new_version_leaves_a_transition_running)
{
    g_autoptr(Rig) reloaded = rig_new("");
    g_autoptr(Rig) untouched = rig_new("");
    schedule_advance(reloaded, 1.3);
    install_shipped(reloaded, "blur", true);
    for (int i = 0; i < 30; i++) {
        double time = 1.3 + i * 0.1;
        assert_near(number_at(reloaded, time, "stop_1"), number_at(untouched, time, "stop_1"), 0);
        assert_ptr_equal(view_at(reloaded, time).word, view_at(untouched, time).word);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(palettes_do_not_pass_through_grey),
        cmocka_unit_test(the_wall_eases_from_light_to_dark_under_the_haze),
        cmocka_unit_test(a_set_value_holds_across_palettes_until_reset),
        cmocka_unit_test(a_reset_finds_its_palette_while_a_word_waits_or_the_look_leaves),
        cmocka_unit_test(a_chosen_palette_blends_in_and_stays_until_reset),
        cmocka_unit_test(a_change_of_look_cross_fades),
        cmocka_unit_test(changing_back_in_a_cross_fade_returns_smoothly),
        cmocka_unit_test(a_word_and_palette_sent_in_a_cross_fade_arrive),
        cmocka_unit_test(a_look_sent_with_a_word_comes_on_with_that_word),
        cmocka_unit_test(a_look_waits_until_it_can_be_drawn),
        cmocka_unit_test(values_and_phases_carry_over_a_new_version),
        cmocka_unit_test(a_new_version_leaves_a_transition_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
