// Disperse, the pointer, the master controls and reduced motion.
#include "show_rig.h"

TEST(a_burst_leaves_the_word_alone_in_every_look)
{
    const char *looks[] = {"/look blur", "/look chroma", "/look probe"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_autoptr(Rig) rig = rig_new("/word a");
        play(rig, looks[i]);
        play_at(rig, 1, "/disperse 0");
        assert_near(view_at(rig, 1.2).inputs.disperse, 0, 0);
        play(rig, "/disperse");
        next_peak(rig);
        assert_near(view_at(rig, rig->now).inputs.disperse, 1, 0.001);
        assert_near(view_at(rig, rig->now).inputs.progress, 1, 0);
        assert_near(view_at(rig, 10).inputs.disperse, 0, 0);
    }
}

TEST(a_burst_retriggers_from_where_it_is)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word a");
    play_at(rig, 1, "/disperse");
    play_at(rig, 1.4, "/disperse");
    assert_near(view_at(rig, 1.4).inputs.disperse, 0.5, EXACT);
    assert_near(next_peak(rig), 1.64, MS);
}

TEST(the_fader_is_a_floor_under_a_burst)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word a; /disperse/amount 0.5");
    play_at(rig, 1, "/disperse");
    assert_near(view_at(rig, 1.12).inputs.disperse, 0.75, EXACT);
    assert_near(view_at(rig, 2).inputs.disperse, 0.5, 0);
}

TEST(an_onset_can_fire_a_burst_or_the_next_word)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0; /audio/on_onset disperse");
    play_at(rig, 1, "/audio/onset");
    assert_near(view_at(rig, 1).inputs.audio_onset, 1, 0);
    assert_near(next_peak(rig), 1.04, MS);
    play_at(rig, 3, "/audio/on_onset next_word; /audio/onset");
    assert_near(next_swap(rig), 3.04, MS);
}

TEST(the_pointer_appears_at_the_hand_follows_it_and_settles)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 1, "/pointer 0.25 0.75");
    Inputs first = view_at(rig, 1).inputs;
    assert_near(first.pointer[0], 0.25, 0);
    assert_near(first.pointer_on, 0, 0);

    play_at(rig, 3, "/pointer 0.75 0.75");
    assert_near(view_at(rig, 3).inputs.pointer[0], 0.25, 0);
    Inputs moving = view_at(rig, 3.05).inputs;
    assert_near(moving.pointer_on, 1, 0);
    double moved = view_at(rig, 3.05 + MS).inputs.pointer[0] - moving.pointer[0];
    assert_true(moved > 0);
    assert_near(moving.pointer_velocity[0], moved / MS, 0.05);

    play_at(rig, 4, "/pointer/on 0");
    assert_near(view_at(rig, 4.1).inputs.pointer_on, 0.5, 0.2);
    Inputs gone = view_at(rig, 6).inputs;
    assert_near(gone.pointer[0], 0.75, 0);
    assert_near(gone.pointer_velocity[0], 0, 0);
    assert_near(gone.pointer_on, 0, 0);
}

TEST(the_picture_fades_in_and_obeys_level_and_blackout)
{
    g_autoptr(Rig) rig = rig_new("");
    assert_near(view_at(rig, 0).level, 0, 0);
    assert_near(view_at(rig, 0.2).level, 0.5, EXACT);
    assert_near(view_at(rig, 0.4).level, 1, 0);
    play(rig, "/master/level 0.25; /tempo/quantize 4; /master/blackout 1");
    assert_near(view_at(rig, 0.4).level, 0, 0);
    play(rig, "/master/blackout 0");
    assert_near(view_at(rig, 0.4).level, 0.25, 0);
}

TEST(freeze_holds_the_picture_while_the_show_runs_on)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 1.215, "/master/freeze 1");
    play_at(rig, 2, "/look chroma; /word drop; /master/level 0.5");
    View frozen = view_at(rig, 5);
    assert_string_equal(frozen.look, "blur");
    assert_near(frozen.inputs.time, 1.215, EXACT);
    assert_near(frozen.inputs.progress, 0.25, EXACT);
    assert_near(frozen.level, 0.5, 0);
    play(rig, "/master/freeze 0");
    assert_string_equal(view_at(rig, 5).look, "chroma");
    assert_string_equal(view_at(rig, 5).word, "drop");
}

TEST(reduced_motion_is_one_still_that_changes_only_when_told)
{
    g_autoptr(Rig) rig = rig_new("/output/reduced_motion 1; /look chroma; /disperse/every 1;"
                                 "/mod/1/target /chroma/split; /tempo/quantize 4");
    g_auto(Frame) first = frame_at(rig, 0);
    play_at(rig, 7.4, "/audio/low 1; /disperse");
    g_auto(Frame) later = frame_at(rig, 7.5);
    assert_near(first.level, 1, 0);
    assert_string_equal(later.scene->from.text, "boom");
    assert_memory_equal(&first.scene->inputs, &later.scene->inputs, sizeof(Inputs));
    assert_memory_equal(first.scene->params, later.scene->params,
                        first.scene->look->params->len * sizeof *first.scene->params);

    play(rig, "/word/next");
    assert_string_equal(view_at(rig, 7.5).from, "poof");
    assert_near(number_at(rig, 7.5, "split"), 7.5, 0);
}

TEST(a_glide_hides_steps_and_direct_values_are_immediate)
{
    g_autoptr(Rig) rig = rig_new("/look probe");
    play_at(rig, 1, "/glide/norm/probe/level 0.75");
    assert_near(param_number(stored(rig, "/probe/level")), 1.5, 0);
    assert_near(number_at(rig, 1, "level"), 0.5, 0);
    assert_near(number_at(rig, 1.03, "level"), 1, 0.25);
    play(rig, "/probe/level 2");
    assert_near(number_at(rig, 1.03, "level"), 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_leaves_the_word_alone_in_every_look),
        cmocka_unit_test(a_burst_retriggers_from_where_it_is),
        cmocka_unit_test(the_fader_is_a_floor_under_a_burst),
        cmocka_unit_test(an_onset_can_fire_a_burst_or_the_next_word),
        cmocka_unit_test(the_pointer_appears_at_the_hand_follows_it_and_settles),
        cmocka_unit_test(the_picture_fades_in_and_obeys_level_and_blackout),
        cmocka_unit_test(freeze_holds_the_picture_while_the_show_runs_on),
        cmocka_unit_test(reduced_motion_is_one_still_that_changes_only_when_told),
        cmocka_unit_test(a_glide_hides_steps_and_direct_values_are_immediate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
