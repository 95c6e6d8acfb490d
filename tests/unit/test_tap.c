#include "show/tap.h"
#include "unit.h"

#include <glib.h>
#include <math.h>

#define DAYS_LATER 4e5

typedef struct {
    Tap tap;
    double bpm, beat_time;
} Tapper;

static bool press(Tapper *tapper, double time)
{
    return tap_add(&tapper->tap, time, &tapper->bpm, &tapper->beat_time);
}

// Returns the time of the last tap.
static double press_evenly(Tapper *tapper, double first, double bpm, int count)
{
    for (int i = 0; i < count; i++)
        press(tapper, first + i * 60 / bpm);
    return first + (count - 1) * 60 / bpm;
}

TEST(two_taps_give_a_tempo)
{
    Tapper tapper = {0};
    assert_false(press(&tapper, 0));
    assert_true(press(&tapper, 0.5));
    assert_float_equal(tapper.bpm, 120, 1e-3);
    assert_float_equal(tapper.beat_time, 0.5, 1e-6);
}

TEST(the_tempo_stays_in_range)
{
    Tapper fast = {0}, slow = {0};
    press_evenly(&fast, 0, 400, 6);
    press_evenly(&slow, 0, 19, 6);
    assert_float_equal(fast.bpm, 300, 1e-3);
    assert_float_equal(slow.bpm, 20, 1e-3);
}

TEST(an_early_or_late_tap_still_means_its_beat)
{
    const double errors[] = {-0.2, -0.12, 0.12, 0.2};
    for (size_t e = 0; e < G_N_ELEMENTS(errors); e++) {
        for (int bad = 0; bad < 12; bad++) {
            Tapper tapper = {0};
            for (int i = 0; i < 16; i++) {
                press(&tapper, i * 0.5 + (i == bad ? errors[e] : 0));
                if (i < 4)
                    continue;
                assert_float_equal(tapper.bpm, 120, 0.01);
                assert_float_equal(tapper.beat_time, i * 0.5, 1e-3);
            }
        }
    }
}

TEST(a_doubled_tap_changes_nothing)
{
    const double delays[] = {0.02, 0.13, 0.25, 0.35};
    for (size_t d = 0; d < G_N_ELEMENTS(delays); d++) {
        for (int before = 2; before < 12; before++) {
            Tapper tapper = {0};
            double last = press_evenly(&tapper, 0, 120, before);
            assert_true(press(&tapper, last + delays[d]));
            for (int i = 1; i < 6; i++) {
                press(&tapper, last + i * 0.5);
                assert_float_equal(tapper.bpm, 120, 0.01);
            }
        }
    }
}

TEST(a_missed_tap_changes_nothing)
{
    for (int before = 2; before < 12; before++) {
        Tapper tapper = {0};
        double last = press_evenly(&tapper, 0, 120, before);
        for (int i = 2; i < 8; i++) {
            assert_true(press(&tapper, last + i * 0.5));
            assert_float_equal(tapper.bpm, 120, 0.01);
        }
    }
}

TEST(a_pause_starts_afresh)
{
    Tapper tapper = {0};
    double last = press_evenly(&tapper, 0, 120, 8);
    assert_false(press(&tapper, last + 2));
    assert_true(press(&tapper, last + 2.75));
    assert_float_equal(tapper.bpm, 80, 1e-3);
}

TEST(a_new_tempo_is_followed_within_four_taps)
{
    const double tempos[] = {40, 60, 80, 100, 110, 128, 140, 174, 240};
    for (size_t t = 0; t < G_N_ELEMENTS(tempos); t++) {
        Tapper tapper = {0};
        double last = press_evenly(&tapper, 0, 120, 12);
        press_evenly(&tapper, last + 60 / tempos[t], tempos[t], 4);
        assert_float_equal(tapper.bpm, tempos[t], tempos[t] * 0.03);
    }
}

TEST(an_unsteady_hand_is_averaged)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Tapper tapper = {0};
    for (int i = 0; i < 500; i++) {
        double beat = DAYS_LATER + i * 60.0 / 128;
        press(&tapper, beat + g_rand_double_range(random, -0.025, 0.025));
        if (i < TAP_MEMORY)
            continue;
        assert_float_equal(tapper.bpm, 128, 4);
        assert_true(fabs(tapper.beat_time - beat) < 0.03);
    }
}

TEST(random_taps_give_sane_answers)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Tapper tapper = {0};
    double time = 0;
    for (int i = 0; i < 5000; i++) {
        time += g_rand_double_range(random, -0.2, 1.5);
        if (press(&tapper, time))
            assert_true(tapper.bpm >= 20 && tapper.bpm <= 300 && fabs(tapper.beat_time - time) < 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_taps_give_a_tempo),
        cmocka_unit_test(the_tempo_stays_in_range),
        cmocka_unit_test(an_early_or_late_tap_still_means_its_beat),
        cmocka_unit_test(a_doubled_tap_changes_nothing),
        cmocka_unit_test(a_missed_tap_changes_nothing),
        cmocka_unit_test(a_pause_starts_afresh),
        cmocka_unit_test(a_new_tempo_is_followed_within_four_taps),
        cmocka_unit_test(an_unsteady_hand_is_averaged),
        cmocka_unit_test(random_taps_give_sane_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
