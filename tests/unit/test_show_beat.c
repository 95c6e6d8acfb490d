// Whatever waits for the grid swaps on its line. At 120 beats a minute a bar is two seconds.
#include "show_rig.h"

static const char BARS[] = "/cycle/on 0; /tempo/quantize 4";

// Runs until chroma is halfway between its first two palettes.
static double next_palette_swap(Rig *rig)
{
    for (int step = 0; step < 20000; step++) {
        if (number_at(rig, rig->now + MS, "split") < (9 + 7.5) / 2)
            return rig->now - MS / 2;
    }
    return INFINITY;
}

typedef struct {
    const char *setup, *press;
    double (*landing)(Rig *rig);
} Change;

static const Change CHANGES[] = {
    {"/look blur", "/word drop", next_swap},
    {"/look chroma", "/word/next", next_swap},
    {"/look chroma", "/word/next", next_palette_swap},
    {"/look chroma", "/chroma/palette rust_mint", next_palette_swap},
    {"/look chroma", "/chroma/palette/next", next_palette_swap},
    {"/look blur", "/look chroma", next_swap},
    {"/look blur", "/scene '{\"word\": \"drop\"}'", next_swap},
    {"/look blur", "/scene '{\"look\": \"chroma\"}'", next_swap},
    {"/look chroma", "/disperse", next_peak},
};

#define FOR_EACH_CHANGE(change)                                                                    \
    for (const Change *(change) = CHANGES; (change) < CHANGES + G_N_ELEMENTS(CHANGES); (change)++)

static Rig *rig_pressed(const Change *change, double time)
{
    g_autofree char *setup = g_strjoin(";", BARS, change->setup, NULL);
    Rig *rig = rig_new(setup);
    play_at(rig, time, change->press);
    return rig;
}

TEST(a_press_lands_on_the_line_or_straight_after_one_just_missed)
{
    const double times[][2] = {{0.5, 2}, {1.8, 2}, {1.99, 2}, {2.079, 2.119}, {2.081, 4}};
    FOR_EACH_CHANGE(change)
    {
        for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
            g_autoptr(Rig) rig = rig_pressed(change, times[i][0]);
            assert_near(change->landing(rig), times[i][1], MS);
        }
    }
}

TEST(a_press_lands_on_the_line_across_a_change_of_tempo)
{
    const struct {
        double time;
        const char *command;
        double line;
    } cases[] = {{1, "/tempo/bpm 60", 3},       {1.8, "/tempo/half", 2.2},
                 {1.95, "/tempo/half", 2.05},   {1.9, "/tempo/double", 1.95},
                 {1.9, "/tempo/nudge 3", 1.97}, {1.9, "/tempo/nudge -20", 2.2}};
    FOR_EACH_CHANGE(change)
    {
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            g_autoptr(Rig) rig = rig_pressed(change, 0.5);
            play_at(rig, cases[i].time, cases[i].command);
            assert_near(change->landing(rig), cases[i].line, MS);
        }
    }
}

TEST(presses_for_one_line_each_have_their_whole_rise)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /cycle/on 0; /tempo/quantize 4;"
                                 "/blur/disperse_in_sec 0.2; /crossfade_sec 2");
    play_at(rig, 0.5, "/disperse; /word drop; /look blur");
    assert_near(view_at(rig, 1).mix, 0, EXACT);
    assert_true(view_at(rig, 1.5).mix > 0.1);
    assert_near(view_at(rig, 1.8).inputs.disperse, 0, EXACT);
    g_auto(Frame) frame = frame_at(rig, 1.88);
    assert_near(frame.leaving->inputs.disperse, 0.5, EXACT);
    View landing = view_at(rig, 2);
    assert_near(landing.mix, 0.5, EXACT);
    assert_near(landing.inputs.disperse, 1, EXACT);
    assert_string_equal(landing.from, "drop");
}

TEST(a_look_with_no_cross_fade_cuts_on_the_line)
{
    g_autoptr(Rig) rig = rig_new("/cycle/on 0; /tempo/quantize 4; /crossfade_sec 0");
    play_at(rig, 0.5, "/word drop; /look chroma");
    assert_near(next_swap(rig), 2, MS);
}

TEST(a_press_lands_on_the_line_whatever_the_cycle_is_doing)
{
    for (int hold = 1000; hold < 1950; hold += 50) {
        g_autoptr(Rig) rig = rig_new("/look chroma; /tempo/quantize 4");
        g_autofree char *commands = g_strdup_printf("/chroma/hold_ms %d; /word drop", hold);
        play_at(rig, 0.5, commands);
        assert_string_not_equal(view_at(rig, 2 - MS).word, "drop");
        assert_string_equal(view_at(rig, 2 + MS).word, "drop");
    }
}

TEST(a_second_press_for_a_line_lands_on_it_too)
{
    g_autoptr(Rig) rig = rig_new(BARS);
    play_at(rig, 0.5, "/word a");
    play_at(rig, 1.8, "/word b");
    assert_string_not_equal(view_at(rig, 2 - MS).word, "b");
    assert_string_equal(view_at(rig, 2 + MS).word, "b");
}

TEST(the_last_press_wins_when_the_grid_changes_under_it)
{
    const char *changes[] = {"/tempo/quantize 0", "/tempo/quantize 1", "/tempo/resync",
                             "/tempo/stop", "/output/reduced_motion 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Rig) rig = rig_new(BARS);
        play_at(rig, 0.2, "/word first");
        play_at(rig, 0.3, changes[i]);
        play(rig, "/word last");
        assert_string_equal(view_at(rig, 1).word, "last");
        assert_string_equal(view_at(rig, 10).word, "last");
    }
}

TEST(the_cycle_and_repeating_bursts_stay_on_the_grid)
{
    const double grids[][2] = {{120, 4}, {128, 1}, {120, 0.25}, {174, 0.25}, {300, 0.125}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(grids); i++) {
        double bpm = grids[i / 2][0];
        double beats = grids[i / 2][1];
        g_autofree char *setup = g_strdup_printf("/look %zu; /tempo/bpm %g", i % 2, bpm);
        g_autofree char *words = g_strdup_printf("/cycle/beats %g", beats);
        g_autofree char *bursts = g_strdup_printf("/cycle/on 0; /disperse/every %g", beats);
        g_autoptr(Rig) rig = rig_new(setup);
        play(rig, words);
        for (int line = 1; line <= 8; line++)
            assert_near(next_swap(rig), line * beats * 60 / bpm, MS);
        g_autoptr(Rig) bursting = rig_new(setup);
        play(bursting, bursts);
        for (int line = 1; line <= 8; line++)
            assert_near(next_peak(bursting), line * beats * 60 / bpm, MS);
    }
}

TEST(the_cycle_follows_a_change_of_tempo_and_a_resync)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 2");
    play_at(rig, 0.8, "/tempo/bpm 60");
    assert_near(next_swap(rig), 1.2, MS);
    assert_near(next_swap(rig), 3.2, MS);
    play_at(rig, 4, "/tempo/resync");
    assert_near(next_swap(rig), 6, MS);
    play_at(rig, 6.01, "/tempo/nudge -5"); // back over the line, which must not step again
    assert_near(next_swap(rig), 8.05, MS);
}

TEST(an_entry_holds_for_its_own_beats)
{
    g_autoptr(Rig) rig =
        rig_new("/cycle/beats 2; /words 'a | hold=3b' 'b | hold=0.5b' 'c | hold=1.2s' d");
    const double beats[] = {3, 3.5, 6, 8, 11};
    for (size_t i = 0; i < G_N_ELEMENTS(beats); i++)
        assert_near(next_swap(rig), beats[i] / 2, MS);
}

TEST(a_burst_by_hand_does_not_cost_a_repeating_one)
{
    g_autoptr(Rig) rig = rig_new("/look chroma; /word a; /disperse/every 4; /tempo/quantize 0.25");
    play_at(rig, 1.85, "/disperse");
    assert_near(next_peak(rig), 1.875, MS);
    assert_near(view_at(rig, 2).inputs.disperse, 1, EXACT);
    play_at(rig, 3.9, "/tempo/quantize 0; /disperse");
    assert_near(next_peak(rig), 4, MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_lands_on_the_line_or_straight_after_one_just_missed),
        cmocka_unit_test(a_press_lands_on_the_line_across_a_change_of_tempo),
        cmocka_unit_test(presses_for_one_line_each_have_their_whole_rise),
        cmocka_unit_test(a_look_with_no_cross_fade_cuts_on_the_line),
        cmocka_unit_test(a_press_lands_on_the_line_whatever_the_cycle_is_doing),
        cmocka_unit_test(a_second_press_for_a_line_lands_on_it_too),
        cmocka_unit_test(the_last_press_wins_when_the_grid_changes_under_it),
        cmocka_unit_test(the_cycle_and_repeating_bursts_stay_on_the_grid),
        cmocka_unit_test(the_cycle_follows_a_change_of_tempo_and_a_resync),
        cmocka_unit_test(an_entry_holds_for_its_own_beats),
        cmocka_unit_test(a_burst_by_hand_does_not_cost_a_repeating_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
