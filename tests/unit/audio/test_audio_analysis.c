#include "drum_loop.h"
#include "unit.h"

#include <float.h>
#include <math.h>

enum { RATE = 16000 };

static GArray *analyse(const float *samples, size_t count, int sample_rate)
{
    AudioAnalysis *analysis = audio_analysis_new(sample_rate);
    size_t hop_size = audio_analysis_hop_size(analysis);
    GArray *all = g_array_new(false, false, sizeof(AudioFeatures));
    for (size_t i = 0; i + hop_size <= count; i += hop_size) {
        AudioFeatures features = audio_analysis_step(analysis, samples + i);
        const float values[] = {features.level, features.low, features.mid, features.high};
        for (size_t v = 0; v < G_N_ELEMENTS(values); v++)
            assert_true(values[v] >= 0 && values[v] <= 1);
        g_array_append_val(all, features);
    }
    audio_analysis_free(analysis);
    return all;
}

static GArray *analyse_loop(const DrumLoop *loop)
{
    return analyse(loop->samples, loop->count, loop->sample_rate);
}

static AudioFeatures at(const GArray *all, guint hop)
{
    assert_true(hop < all->len);
    return g_array_index(all, AudioFeatures, hop);
}

static float difference(AudioFeatures a, AudioFeatures b)
{
    return fmaxf(fmaxf(fabsf(a.level - b.level), fabsf(a.low - b.low)),
                 fmaxf(fabsf(a.mid - b.mid), fabsf(a.high - b.high)));
}

static double mean_difference(const GArray *a, const GArray *b, guint first_hop)
{
    double sum = 0;
    for (guint hop = first_hop; hop < a->len; hop++)
        sum += difference(at(a, hop), at(b, hop));
    return sum / (a->len - first_hop);
}

// Half a second of tone, then as much silence.
static GArray *analyse_tone(double hertz, int sample_rate)
{
    g_autofree float *samples = g_new0(float, sample_rate);
    for (int i = 0; i < sample_rate / 2; i++)
        samples[i] = (float)(0.2 * sin(2 * G_PI * hertz * i / sample_rate));
    return analyse(samples, sample_rate, sample_rate);
}

TEST(kicks_are_found_in_varied_music)
{
    const int rates[] = {8000, 11025, 22050, 44100, 48000};
    KickScore score = {0};
    // The detector was tuned on seeds below 300.
    for (guint32 seed = 1000; seed < 1040; seed++) {
        int rate = rates[seed % G_N_ELEMENTS(rates)];
        g_autoptr(DrumLoop) loop = drum_loop_new(seed, rate, 10, -10.0 * (seed % 4));
        g_autoptr(GArray) features = analyse_loop(loop);
        kick_score_add(&score, loop, features);
    }
    assert_kicks_found(score);
}

TEST(a_tone_shows_in_its_own_band_at_any_rate)
{
    const int rates[] = {AUDIO_MIN_RATE, 11025, 44100, 96000, AUDIO_MAX_RATE};
    for (size_t r = 0; r < G_N_ELEMENTS(rates); r++) {
        g_autoptr(GArray) low = analyse_tone(70, rates[r]);
        g_autoptr(GArray) mid = analyse_tone(800, rates[r]);
        g_autoptr(GArray) high = analyse_tone(3300, rates[r]);
        assert_true(difference(at(low, 48), (AudioFeatures){.level = 1, .low = 1}) < 0.1);
        assert_true(difference(at(mid, 48), (AudioFeatures){.level = 1, .mid = 1}) < 0.1);
        assert_true(difference(at(high, 48), (AudioFeatures){.level = 1, .high = 1}) < 0.1);
        assert_float_equal(at(low, 49).time, 0.5, 0.002);
    }
}

TEST(values_rise_at_once_and_fall_gently)
{
    g_autoptr(GArray) tone = analyse_tone(800, RATE);
    assert_true(at(tone, 1).level > 0.9);
    assert_true(at(tone, 55).level > 0.5);
    assert_true(at(tone, 99).level < 0.05);
}

TEST(quieter_music_gives_the_same_values)
{
    g_autoptr(DrumLoop) loud = drum_loop_new(1, RATE, 6, 0);
    g_autoptr(DrumLoop) quiet = drum_loop_new(1, RATE, 6, -30);
    g_autoptr(GArray) expected = analyse_loop(loud);
    g_autoptr(GArray) actual = analyse_loop(quiet);
    assert_true(mean_difference(expected, actual, 0) < 0.02);
}

TEST(the_gain_recovers_when_the_music_is_turned_down)
{
    g_autoptr(DrumLoop) loop = drum_loop_new(2, RATE, 16, 0);
    g_autoptr(GArray) expected = analyse_loop(loop);
    for (size_t i = RATE; i < loop->count; i++)
        loop->samples[i] /= 30;
    g_autoptr(GArray) actual = analyse_loop(loop);
    assert_true(mean_difference(expected, actual, 1000) < 0.02);
}

TEST(silence_and_a_noise_floor_stay_at_zero)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(DrumLoop) loop = drum_loop_new(3, RATE, 16, 0);
    const double offset = 0.01, hiss = 0.0017; // -60 dBFS
    for (size_t i = RATE; i < loop->count; i++)
        loop->samples[i] = (float)(offset + g_rand_double_range(random, -hiss, hiss));
    g_autoptr(GArray) features = analyse_loop(loop);
    assert_true(difference(at(features, 0), (AudioFeatures){0}) == 0);
    for (guint hop = 200; hop < features->len; hop++) {
        assert_true(difference(at(features, hop), (AudioFeatures){0}) < 0.1);
        assert_false(at(features, hop).onset);
    }
}

TEST(wild_samples_do_not_stick)
{
    g_autoptr(DrumLoop) loop = drum_loop_new(4, RATE, 10, 0);
    g_autoptr(GArray) expected = analyse_loop(loop);
    const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < RATE / 10; i++)
        loop->samples[i] = wild[i % G_N_ELEMENTS(wild)];
    g_autoptr(GArray) actual = analyse_loop(loop);
    assert_true(mean_difference(expected, actual, 900) < 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kicks_are_found_in_varied_music),
        cmocka_unit_test(a_tone_shows_in_its_own_band_at_any_rate),
        cmocka_unit_test(values_rise_at_once_and_fall_gently),
        cmocka_unit_test(quieter_music_gives_the_same_values),
        cmocka_unit_test(the_gain_recovers_when_the_music_is_turned_down),
        cmocka_unit_test(silence_and_a_noise_floor_stay_at_zero),
        cmocka_unit_test(wild_samples_do_not_stick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
