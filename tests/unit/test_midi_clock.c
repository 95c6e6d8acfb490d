#include "show/midi_clock.h"
#include "unit.h"

#include <glib.h>
#include <math.h>

#define FRAME (1.0 / 60)
#define TICK (1.0 / 24)

// A sender, a cable with faults, and the clock that listens.
typedef struct {
    GRand *random;
    double jitter, stall_chance, loss_chance;
    double due, position; // of the next tick
    double held_until;

    MidiClock clock;
    bool running;
    double arrival, beat, bpm; // the latest answer
    double worst_error;        // in seconds
} Rig;

static Rig rough_rig(GRand *random)
{
    return (Rig){
        .random = random, .jitter = 0.004, .stall_chance = 0.005, .loss_chance = 0.002, .due = 4e5};
}

// Compares what a frame drawn at `time` would show with the truth.
static void measure(Rig *rig, double time, double bpm)
{
    double shown = rig->beat + (time - rig->arrival) * rig->bpm / 60;
    double truth = rig->position + (time - rig->due) * bpm / 60;
    rig->worst_error = fmax(rig->worst_error, fabs(shown - truth) * 60 / bpm);
}

static void deliver(Rig *rig, double bpm)
{
    double arrival = rig->due + rig->jitter * g_rand_double_range(rig->random, -1, 1);
    if (rig->due > rig->held_until && g_rand_double(rig->random) < rig->stall_chance)
        rig->held_until = rig->due + g_rand_double_range(rig->random, 0, 0.1);
    arrival = fmax(arrival, fmax(rig->held_until, rig->arrival));
    measure(rig, arrival, bpm);
    rig->running = midi_clock_tick(&rig->clock, arrival, &rig->beat, &rig->bpm);
    rig->arrival = arrival;
    measure(rig, arrival, bpm);
}

static void send_ticks(Rig *rig, double bpm, int count)
{
    for (int i = 0; i < count; i++) {
        if (g_rand_double(rig->random) >= rig->loss_chance)
            deliver(rig, bpm);
        rig->due += TICK * 60 / bpm;
        rig->position += TICK;
    }
}

// Returns the worst error in phase meanwhile.
static double play(Rig *rig, double bpm, double beats)
{
    rig->worst_error = 0;
    send_ticks(rig, bpm, (int)(beats * 24));
    return rig->worst_error;
}

// A tick lost before the tempo is known, or just as it changes, leaves no trace to go by.
static void settle(Rig *rig, double bpm)
{
    double loss_chance = rig->loss_chance;
    rig->loss_chance = 0;
    play(rig, bpm, 2);
    rig->loss_chance = loss_chance;
}

TEST(clock_without_a_start_is_followed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const double tempos[] = {20, 60, 120, 174, 300};
    for (size_t t = 0; t < G_N_ELEMENTS(tempos); t++) {
        Rig rig = {.random = random};
        send_ticks(&rig, tempos[t], 1);
        assert_true(rig.running && rig.beat == 0 && rig.bpm == 0);
        send_ticks(&rig, tempos[t], 48);
        assert_float_equal(rig.beat, 2, 1e-3);
        assert_float_equal(rig.bpm, tempos[t], 0.05);
    }
}

TEST(the_transport_stops_continues_and_starts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Rig rig = {.random = random};
    play(&rig, 120, 4);
    midi_clock_stop(&rig.clock);
    play(&rig, 90, 7);
    assert_false(rig.running);

    midi_clock_continue(&rig.clock);
    send_ticks(&rig, 90, 1);
    assert_true(rig.running);
    assert_float_equal(rig.beat, 4, 1e-3);
    assert_float_equal(rig.bpm, 90, 0.1);

    midi_clock_start(&rig.clock);
    rig.due -= 0.015; // many senders begin a new tick at once
    send_ticks(&rig, 90, 1);
    assert_true(rig.running && rig.beat == 0);
    send_ticks(&rig, 90, 24);
    assert_float_equal(rig.beat, 1, 1e-3);
}

TEST(phase_stays_within_a_frame_for_a_rough_hour)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const double tempos[] = {70, 174};
    for (size_t t = 0; t < G_N_ELEMENTS(tempos); t++) {
        Rig rig = rough_rig(random);
        settle(&rig, tempos[t]);
        double error = play(&rig, tempos[t], tempos[t] * 60);
        print_message("%g bpm: at worst %.1f ms\n", tempos[t], error * 1000);
        assert_true(error < FRAME);
    }
}

TEST(ramps_stay_within_a_frame)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    Rig rig = rough_rig(random);
    settle(&rig, 130);
    rig.worst_error = 0;
    for (int tick = 0; tick < 20000; tick++)
        send_ticks(&rig, 130 + 40 * sin(tick / 500.0), 1);
    assert_true(rig.worst_error < FRAME);
}

TEST(abrupt_changes_slip_no_tick)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const double tempos[] = {120, 60, 120, 40, 160, 80, 174, 170, 128, 140, 126, 200, 100, 110};
    Rig rig = rough_rig(random);
    for (size_t t = 0; t < 10 * G_N_ELEMENTS(tempos); t++) {
        double bpm = tempos[t % G_N_ELEMENTS(tempos)];
        settle(&rig, bpm);
        play(&rig, bpm, 4);
        assert_true(play(&rig, bpm, 2) < 0.9 * TICK * 60 / bpm);
        settle(&rig, bpm);
    }
}

TEST(after_a_silence_the_position_goes_on)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    Rig rig = {.random = random};
    play(&rig, 120, 4);
    rig.due += 600;
    send_ticks(&rig, 75, 1);
    assert_float_equal(rig.beat, 4, 1e-3);
    assert_float_equal(rig.bpm, 120, 0.1);
    send_ticks(&rig, 75, 48);
    assert_float_equal(rig.beat, 6, 1e-2);
    assert_float_equal(rig.bpm, 75, 0.2);
}

TEST(long_stalls_slip_no_tick)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    const double stalls[] = {0.3, 0.7, 2};
    Rig rig = {.random = random, .jitter = 0.002};
    for (size_t s = 0; s < G_N_ELEMENTS(stalls); s++) {
        play(&rig, 120, 4);
        rig.held_until = rig.due + stalls[s];
        play(&rig, 120, 8);
        assert_true(play(&rig, 120, 1) < FRAME / 2);
    }
}

TEST(random_ticks_give_sane_answers)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    MidiClock clock = {0};
    double time = 0, previous = 0, beat = 0, bpm = 0;
    for (int i = 0; i < 5000; i++) {
        time += pow(g_rand_double_range(random, -0.5, 1), 9);
        assert_true(midi_clock_tick(&clock, time, &beat, &bpm));
        assert_true(isfinite(beat) && beat >= previous && bpm >= 0 && bpm < 401);
        previous = beat;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clock_without_a_start_is_followed),
        cmocka_unit_test(the_transport_stops_continues_and_starts),
        cmocka_unit_test(phase_stays_within_a_frame_for_a_rough_hour),
        cmocka_unit_test(ramps_stay_within_a_frame),
        cmocka_unit_test(abrupt_changes_slip_no_tick),
        cmocka_unit_test(after_a_silence_the_position_goes_on),
        cmocka_unit_test(long_stalls_slip_no_tick),
        cmocka_unit_test(random_ticks_give_sane_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
