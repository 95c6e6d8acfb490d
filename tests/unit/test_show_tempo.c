// Setting the tempo by hand and by MIDI clock, and time that has run for days.
#include "show_rig.h"

static const double FRAME = 1.0 / 60;
static const double DAY = 24 * 3600;

static double bpm_of(const Rig *rig)
{
    return param_number(stored(rig, "/tempo/bpm"));
}

// How far the beat that shaders see is from `beat`, within a bar.
static double beat_error(Rig *rig, double time, double beat)
{
    return remainder(view_at(rig, time).inputs.beat - beat, 4);
}

TEST(half_and_double_keep_the_place)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 1, "/tempo/half");
    assert_near(view_at(rig, 2).inputs.beat, 3, EXACT);
    play(rig, "/tempo/double; /tempo/double");
    assert_near(view_at(rig, 3).inputs.beat, 7, EXACT);
    play(rig, "/tempo/double");
    assert_near(bpm_of(rig), 300, 0);
}

TEST(taps_set_tempo_and_phase_despite_a_bad_one)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 1");
    for (int i = 0; i < 8; i++)
        play_at(rig, 1.1 + i * 0.6 + (i == 4 ? 0.2 : 0), "/tempo/tap");
    assert_near(bpm_of(rig), 100, 0.1);
    schedule_advance(rig, 5.5);
    assert_near(next_swap(rig), 1.1 + 8 * 0.6, 0.005);
}

TEST(no_change_of_tempo_makes_anything_jump)
{
    const char *changes[] = {"/tempo/bpm 20",   "/tempo/bpm 300", "/tempo/half", "/tempo/double",
                             "/tempo/nudge -9", "/tempo/nudge 9", "/tempo/tap",  "/tempo/resync",
                             "/tempo/start",    "/tempo/stop"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Rig) rig = rig_new("/look probe; /words a b; /cycle/beats 4; /disperse/every 4;"
                                     "/mod/1/target /probe/level");
        View last = view_at(rig, 0);
        double last_level = number_at(rig, 0, "level");
        for (int step = 1; step < 4000; step++) {
            schedule_advance(rig, step * MS);
            if (step == 1250 || step == 1900)
                play(rig, changes[i]);
            View view = view_at(rig, step * MS);
            double level = number_at(rig, step * MS, "level");
            assert_near(view.inputs.beat - last.inputs.beat, 0.008, 0.008 + EXACT);
            assert_near(view.inputs.disperse, last.inputs.disperse, 0.04);
            assert_near(level, last_level, 0.007);
            last = view;
            last_level = level;
        }
    }
}

TEST(the_beat_catches_up_with_a_resync_and_a_nudge)
{
    g_autoptr(Rig) rig = rig_new("");
    play_at(rig, 0.7, "/tempo/resync");
    assert_near(beat_error(rig, 4.7, 8), 0, EXACT);
    play(rig, "/tempo/nudge 5");
    assert_near(beat_error(rig, 5.7, 10.1), 0, EXACT);
}

TEST(midi_clock_keeps_phase_for_an_hour)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 4; /blur/palette jade");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Command) tick = command_new("/tempo/clock");
    const double beat = 60 / 127.3;
    play_at(rig, 1, "/tempo/start");
    unsigned first_word = rig->walk.serial;
    double stalled_until = 0;
    int ticks = 0;
    for (; ticks * beat / 24 < 3600; ticks++) {
        double sent = 1.003 + ticks * beat / 24;
        if (ticks > 96 && g_rand_int_range(random, 0, 500) == 0) // frames dropped, and ticks held
            stalled_until = sent + g_rand_double_range(random, 2 * FRAME, 6 * FRAME);
        schedule_advance(rig,
                         fmax(sent + g_rand_double_range(random, -0.003, 0.003), stalled_until));
        assert_true(dispatch_command(rig, tick, NULL));
        if (ticks > 96 && ticks % 16 == 0)
            assert_near(beat_error(rig, rig->now, (rig->now - 1.003) / beat) * beat, 0, FRAME);
        if (ticks > 96 && ticks % 96 == 0 && stalled_until < sent)
            assert_near(view_at(rig, rig->now).inputs.progress, 0.5, FRAME / 0.8);
    }
    assert_near(bpm_of(rig), 127.3, 0.1);
    assert_int_equal(rig->walk.serial - first_word, (ticks + 20) / 96);
}

static void send_clock(Rig *rig, double from, int beats)
{
    for (int tick = 0; tick < 24 * beats; tick++)
        play_at(rig, from + tick * 0.6 / 24, "/tempo/clock");
}

TEST(midi_stop_holds_the_beat_and_continue_and_start_go_on)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 4");
    play_at(rig, 1, "/tempo/start");
    send_clock(rig, 1, 10);
    play_at(rig, 7, "/tempo/stop");
    View stopped = view_at(rig, 7);
    assert_near(beat_error(rig, 7, 10), 0, 0.01);
    send_clock(rig, 7, 5);
    assert_near(view_at(rig, 20).inputs.beat, stopped.inputs.beat, 0);
    assert_ptr_equal(view_at(rig, 20).word, stopped.word);

    play(rig, "/tempo/continue");
    send_clock(rig, 20, 1);
    assert_near(next_swap(rig), 20 + 2 * 0.6, 0.005);
    play_at(rig, 30, "/tempo/start");
    send_clock(rig, 30, 3);
    assert_near(next_swap(rig), 30 + 4 * 0.6, 0.005);
}

TEST(a_song_position_says_where_continue_goes_on)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 4");
    play_at(rig, 1, "/tempo/start");
    send_clock(rig, 1, 10);
    play_at(rig, 7, "/tempo/stop; /tempo/position 5");
    send_clock(rig, 7, 2); // a sequencer may tick while it stands
    play_at(rig, 20, "/tempo/continue");
    send_clock(rig, 20, 1);
    assert_near(tempo_mark(&rig->tempo, 20.6).beat, 6, 0.01);
    assert_near(next_swap(rig), 20 + 3 * 0.6, 0.005);
}

TEST(a_song_position_moves_a_clock_that_runs)
{
    g_autoptr(Rig) rig = rig_new("/cycle/beats 4");
    play_at(rig, 1, "/tempo/start");
    send_clock(rig, 1, 10);
    play_at(rig, 6.99, "/tempo/position 2.25");
    send_clock(rig, 7, 1);
    assert_near(tempo_mark(&rig->tempo, 7.6).beat, 3.25, 0.01);
}

TEST(motion_is_smooth_after_days)
{
    g_autoptr(Rig) rig = rig_new("/look probe; /words a b; /cycle/beats 16;"
                                 "/mod/1/target /probe/spin_rate; /mod/1/depth 0.125");
    const double start = 5 * DAY - 1;
    Inputs last = view_at(rig, start).inputs;
    double last_phase = given_at(rig, start, "spin_rate").phase[0];
    for (int frame = 1; frame < 240; frame++) {
        Inputs inputs = view_at(rig, start + frame * FRAME).inputs;
        Given spin = given_at(rig, rig->now, "spin_rate");
        assert_near(inputs.time - last.time, FRAME, 0.0005);
        assert_near(inputs.beat - last.beat, 2 * FRAME, 0.0005);
        assert_near(remainder(spin.phase[0] - last_phase, 2 * M_PI), spin.value[0] * FRAME, 0.0003);
        last = inputs;
        last_phase = spin.phase[0];
    }
    assert_near(next_swap(rig), 5 * DAY + 8, MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_and_double_keep_the_place),
        cmocka_unit_test(taps_set_tempo_and_phase_despite_a_bad_one),
        cmocka_unit_test(no_change_of_tempo_makes_anything_jump),
        cmocka_unit_test(the_beat_catches_up_with_a_resync_and_a_nudge),
        cmocka_unit_test(midi_clock_keeps_phase_for_an_hour),
        cmocka_unit_test(midi_stop_holds_the_beat_and_continue_and_start_go_on),
        cmocka_unit_test(a_song_position_says_where_continue_goes_on),
        cmocka_unit_test(a_song_position_moves_a_clock_that_runs),
        cmocka_unit_test(motion_is_smooth_after_days),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
