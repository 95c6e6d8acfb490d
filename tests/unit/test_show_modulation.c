// LFOs, envelopes and audio, on every kind of target.
#include "show_rig.h"

// The probe's level, 0 to 2, swinging by a half either way from 1, once a bar.
static const char SWING[] =
    "/look probe; /probe/level 1; /mod/1/target /Probe/LEVEL; /mod/1/depth 0.5";

TEST(each_shape_is_locked_to_the_beat)
{
    const struct {
        const char *command;
        double eighths[4]; // at 1, 3, 5 and 7 eighths of the cycle
    } shapes[] = {
        {"/mod/1/source sine", {M_SQRT1_2, -M_SQRT1_2, -M_SQRT1_2, M_SQRT1_2}},
        {"/mod/1/source triangle", {0.5, -0.5, -0.5, 0.5}},
        {"/mod/1/source ramp", {-0.75, -0.25, 0.25, 0.75}},
        {"/mod/1/source saw", {0.75, 0.25, -0.25, -0.75}},
        {"/mod/1/source square", {1, 1, -1, -1}},
        {"/mod/1/source square; /mod/1/phase 0.25", {1, -1, -1, 1}},
        {"/mod/1/source off", {0, 0, 0, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Rig) rig = rig_new(SWING);
        play_at(rig, 0.7, shapes[i].command);
        for (int n = 0; n < 4; n++)
            assert_near(number_at(rig, 2.25 + n * 0.5, "level"), 1 + shapes[i].eighths[n] / 2,
                        EXACT);
    }
}

TEST(steps_hold_for_a_cycle_and_drift_joins_them)
{
    g_autoptr(Rig) steps = rig_new(SWING);
    g_autoptr(Rig) drift = rig_new(SWING);
    play(steps, "/mod/1/source steps");
    play(drift, "/mod/1/source drift");
    double last = NAN;
    for (int bar = 0; bar < 20; bar++) {
        double level = number_at(steps, 2 * bar + 0.1, "level");
        assert_near(level, 1, 0.5);
        assert_true(level != last);
        assert_near(number_at(steps, 2 * bar + 1.9, "level"), level, 0);
        assert_near(number_at(drift, 2 * bar, "level"), level, EXACT);
        last = level;
    }
}

TEST(hertz_ignores_the_tempo_and_changes_without_a_jump)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    play(rig, "/mod/1/hz 1; /tempo/bpm 77");
    assert_near(number_at(rig, 0.5, "level"), 0.5, EXACT);
    play(rig, "/mod/1/hz 2");
    assert_near(number_at(rig, 0.5, "level"), 0.5, EXACT);
    assert_near(number_at(rig, 0.75, "level"), 1.5, EXACT);
}

TEST(an_envelope_rises_falls_and_retriggers)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    play(rig, "/mod/1/source envelope; /mod/1/attack 0.1; /mod/1/release 1");
    play_at(rig, 1, "/mod/1/trigger");
    assert_near(number_at(rig, 1, "level"), 1, 0);
    assert_near(number_at(rig, 1.1, "level"), 2, EXACT);
    play_at(rig, 1.6, "/mod/1/trigger");
    assert_near(number_at(rig, 1.6, "level"), 1.5, EXACT);
    assert_near(number_at(rig, 1.7, "level"), 2, EXACT);
    assert_near(number_at(rig, 2.7, "level"), 1, EXACT);
}

TEST(audio_moves_a_parameter_and_reaches_the_shader)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    play(rig, "/audio/level 0.125; /audio/low 0.25; /audio/mid 0.5; /audio/high 0.75");
    const char *sources[] = {"/mod/1/source level", "/mod/1/source low", "/mod/1/source mid",
                             "/mod/1/source high"};
    Inputs inputs = view_at(rig, 0).inputs;
    const double given[] = {inputs.audio_level, inputs.audio_low, inputs.audio_mid,
                            inputs.audio_high};
    const double heard[] = {0.125, 0.25, 0.5, 0.75};
    for (int i = 0; i < 4; i++) {
        play(rig, sources[i]);
        assert_near(number_at(rig, 0, "level"), 1 + heard[i], 0);
        assert_near(given[i], heard[i], 0);
    }
    play_at(rig, 1, "/mod/1/source onset; /audio/onset");
    assert_near(number_at(rig, 1.02, "level"), 2, EXACT);
}

TEST(slots_add_up_within_the_range_and_leave_the_stored_value)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    play(rig, "/mod/16/target /probe/level; /mod/16/depth 1");
    assert_near(number_at(rig, 0, "level"), 2, 0);
    assert_near(number_at(rig, 2.0 / 3, "level"), 0.25, EXACT);
    play(rig, "/mod/16/target ''");
    assert_near(param_number(stored(rig, "/probe/level")), 1, 0);

    g_autoptr(Patch) patch = patch_capture(rig, NULL);
    g_autofree char *text = patch_to_text(patch);
    g_autofree char *command = g_strdup_printf("/scene '%s'", text);
    g_autoptr(Rig) loaded = rig_new(command);
    assert_near(param_number(stored(loaded, "/probe/level")), 1, 0);
    assert_near(number_at(loaded, 1, "level"), 0.5, EXACT);
}

TEST(colours_palette_fields_and_engine_parameters_can_be_targets)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /word a; /mod/1/target /probe/tint;"
                                 "/mod/2/target /master/level; /mod/3/target /disperse/amount;"
                                 "/mod/4/target /chroma/spectral");
    assert_near(view_at(rig, 1).level, 0.875, EXACT);
    assert_near(view_at(rig, 2).inputs.disperse, 0.125, EXACT);
    Given tint = given_at(rig, 2, "tint");
    assert_near(tint.value[0], 0.625, EXACT);
    assert_near(tint.value[2], 0.375, EXACT);
    assert_near(tint.value[3], 1, 0);
    play(rig, "/look chroma; /chroma/palette rust_mint");
    assert_near(number_at(rig, 4, "spectral") + number_at(rig, 5, "spectral"), 2 * 0.45, EXACT);
    assert_true(number_at(rig, 6, "spectral") > 0.5);
    assert_false(stored(rig, "/chroma/spectral")->is_set);
}

TEST(a_modulated_rate_is_integrated)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /mod/1/target /probe/spin_rate");
    for (int i = 1; i < 12; i++) {
        double time = i * 0.3;
        assert_near(given_at(rig, time, "spin_rate").phase[0], time + 0.5 * sin(M_PI * time) / M_PI,
                    0.005);
    }
}

TEST(slots_move_one_another_even_in_a_ring)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    play(rig, "/audio/low 0.5; /mod/2/source low; /mod/2/target /mod/1/depth");
    assert_near(number_at(rig, 0, "level"), 1.75, EXACT);
    play(rig, "/mod/1/hz 1; /mod/2/target /mod/1/hz; /mod/2/depth 0.1");
    assert_near(number_at(rig, 0.25, "level"), 0.5, EXACT);
    play(rig, "/mod/2/target /mod/3/depth; /mod/3/target /mod/2/depth");
    assert_near(number_at(rig, 0.75, "level"), 1.5, EXACT);
}

TEST(only_continuous_parameters_can_be_targets)
{
    g_autoptr(Rig) rig = rig_new(SWING);
    assert_true(is_refused(rig, "/mod/1/target /word"));
    assert_true(is_refused(rig, "/mod/1/target /tempo/bpm"));
    assert_true(is_refused(rig, "/mod/1/target /probe/missing"));
    assert_near(number_at(rig, 0, "level"), 1.5, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_locked_to_the_beat),
        cmocka_unit_test(steps_hold_for_a_cycle_and_drift_joins_them),
        cmocka_unit_test(hertz_ignores_the_tempo_and_changes_without_a_jump),
        cmocka_unit_test(an_envelope_rises_falls_and_retriggers),
        cmocka_unit_test(audio_moves_a_parameter_and_reaches_the_shader),
        cmocka_unit_test(slots_add_up_within_the_range_and_leave_the_stored_value),
        cmocka_unit_test(colours_palette_fields_and_engine_parameters_can_be_targets),
        cmocka_unit_test(a_modulated_rate_is_integrated),
        cmocka_unit_test(slots_move_one_another_even_in_a_ring),
        cmocka_unit_test(only_continuous_parameters_can_be_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
