#include "drum_loop.h"
#include "unit.h"

#include <math.h>

#define TAU (2 * G_PI)
#define STEPS 16 // in a bar
#define LATEST_ONSET_SECONDS 0.07
#define FADE_SECONDS 0.01

static const char *const KICK_PATTERNS[] = {"x...x...x...x...", "x...x...x...x..x",
                                            "x.....x...x.....", "x.x.......xx...."};
// Digits are semitones above the root.
static const char *const BASS_PATTERNS[] = {"..0...0...3...5.", "0..0..3.5..0..7.",
                                            ".000.000.333.555", "0.......5......."};

// Every instrument is this: a tone that may sweep down, and noise.
typedef struct {
    double gain, attack, decay, length;
    double hertz, sweep_hertz, sweep_decay;
    int harmonics;
    double drive;
    double noise, noise_decay, noise_brightness;
} Voice;

static void add_voice(DrumLoop *loop, GRand *random, double start, Voice voice)
{
    size_t first = (size_t)(start * loop->sample_rate);
    size_t end = MIN(first + (size_t)(voice.length * loop->sample_rate), loop->count);
    double phase = 0, last_white = 0;
    for (size_t i = first; i < end; i++) {
        double t = (double)(i - first) / loop->sample_rate, sound = 0;
        double sweep = voice.sweep_hertz > 0 ? voice.sweep_hertz * exp(-t / voice.sweep_decay) : 0;
        phase += TAU * (voice.hertz + sweep) / loop->sample_rate;
        for (int n = 1; n <= voice.harmonics; n++)
            sound += sin(n * phase) / n;
        sound *= exp(-t / voice.decay);
        if (voice.drive > 0)
            sound = tanh(voice.drive * sound) / tanh(voice.drive);
        if (voice.noise > 0) {
            double white = g_rand_double_range(random, -1, 1);
            sound += voice.noise * exp(-t / voice.noise_decay) *
                     (white - voice.noise_brightness * last_white);
            last_white = white;
        }
        double edges = fmin(1, fmin(t / voice.attack, (voice.length - t) / FADE_SECONDS));
        loop->samples[i] += (float)(voice.gain * edges * sound);
    }
}

typedef struct {
    double step_seconds;
    const char *kick_pattern, *bass_pattern;
    Voice kick, snare, hat, bass, pad;
} Song;

// One statement for each random number: an initialiser's order of evaluation is unspecified.
static Voice random_kick(GRand *random)
{
    Voice kick = {.gain = 1, .attack = 0.001, .harmonics = 1, .noise_decay = 0.004};
    kick.hertz = g_rand_double_range(random, 42, 70);
    kick.sweep_hertz = g_rand_double_range(random, 20, 250);
    kick.sweep_decay = g_rand_double_range(random, 0.008, 0.035);
    kick.decay = g_rand_double_range(random, 0.05, 0.2);
    kick.drive = g_rand_double_range(random, 0.1, 2);
    kick.noise = g_rand_double_range(random, 0, 0.4);
    kick.length = 4 * kick.decay;
    return kick;
}

static Song random_song(GRand *random)
{
    Song song = {
        .kick = random_kick(random),
        .snare = {.attack = 0.001,
                  .decay = 0.05,
                  .length = 0.25,
                  .harmonics = 1,
                  .noise = 1,
                  .noise_decay = 0.07},
        .hat = {.gain = 0.12,
                .attack = 0.001,
                .decay = 1,
                .length = 0.08,
                .noise = 1,
                .noise_decay = 0.02,
                .noise_brightness = 1},
        .bass = {.decay = 0.8},
        .pad = {.gain = 0.06, .attack = 0.2, .decay = 10, .harmonics = 2},
    };
    song.step_seconds = 15 / g_rand_double_range(random, 85, 175);
    song.kick_pattern = KICK_PATTERNS[g_rand_int(random) % G_N_ELEMENTS(KICK_PATTERNS)];
    song.bass_pattern = BASS_PATTERNS[g_rand_int(random) % G_N_ELEMENTS(BASS_PATTERNS)];
    song.snare.gain = g_rand_double_range(random, 0.3, 0.7);
    song.snare.hertz = g_rand_double_range(random, 170, 240);
    song.bass.gain = g_rand_double_range(random, 0.2, 0.4);
    song.bass.hertz = g_rand_double_range(random, 41, 82);
    song.bass.attack = g_rand_double_range(random, 0.003, 0.015);
    song.bass.harmonics = g_rand_int_range(random, 1, 6);
    song.pad.hertz = 3 * song.bass.hertz;
    song.pad.length = STEPS * song.step_seconds;
    return song;
}

static Voice transposed(Voice voice, int semitones)
{
    voice.hertz *= exp2(semitones / 12.0);
    return voice;
}

static void add_step(DrumLoop *loop, GRand *random, const Song *song, int step, double time)
{
    if (song->kick_pattern[step] == 'x') {
        Voice kick = song->kick;
        kick.gain *= g_rand_double_range(random, 0.85, 1);
        add_voice(loop, random, time, kick);
        g_array_append_val(loop->kicks, time);
    }
    if (song->bass_pattern[step] != '.') {
        Voice bass = transposed(song->bass, song->bass_pattern[step] - '0');
        size_t rests = strspn(song->bass_pattern + step + 1, ".");
        bass.length = (0.9 + (double)rests / 2) * song->step_seconds;
        add_voice(loop, random, time, bass);
    }
    if (step % 8 == 4)
        add_voice(loop, random, time, song->snare);
    if (step % 2 == 0)
        add_voice(loop, random, time, song->hat);
    const int chord[] = {0, 3, 7};
    for (size_t i = 0; step == 0 && i < G_N_ELEMENTS(chord); i++)
        add_voice(loop, random, time, transposed(song->pad, chord[i]));
}

DrumLoop *drum_loop_new(guint32 seed, int sample_rate, double seconds, double gain_db)
{
    const double lead_in = 0.1, lead_out = 0.2, headroom = 0.5;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    DrumLoop *loop = g_new(DrumLoop, 1);
    loop->sample_rate = sample_rate;
    loop->count = (size_t)(seconds * sample_rate);
    loop->samples = g_new0(float, loop->count);
    loop->kicks = g_array_new(false, false, sizeof(double));
    Song song = random_song(random);
    for (int step = 0; lead_in + step * song.step_seconds < seconds - lead_out; step++)
        add_step(loop, random, &song, step % STEPS, lead_in + step * song.step_seconds);
    float gain = (float)(headroom * pow(10, gain_db / 20));
    for (size_t i = 0; i < loop->count; i++)
        loop->samples[i] *= gain;
    return loop;
}

void drum_loop_free(DrumLoop *loop)
{
    g_array_unref(loop->kicks);
    g_free(loop->samples);
    g_free(loop);
}

void kick_score_add(KickScore *score, const DrumLoop *loop, const GArray *features)
{
    const double *kicks = (const double *)loop->kicks->data;
    guint next = 0;
    score->kicks += (int)loop->kicks->len;
    for (guint i = 0; i < features->len; i++) {
        AudioFeatures hop = g_array_index(features, AudioFeatures, i);
        if (!hop.onset)
            continue;
        while (next < loop->kicks->len && kicks[next] < hop.time - LATEST_ONSET_SECONDS)
            next++;
        if (next == loop->kicks->len || kicks[next] > hop.time) {
            score->false_onsets++;
            continue;
        }
        double latency = hop.time - kicks[next++];
        score->found++;
        score->total_latency += latency;
        score->worst_latency = fmax(score->worst_latency, latency);
    }
}

void assert_kicks_found(KickScore score)
{
    print_message("%d of %d kicks, %d false; latency %.0f ms on average, %.0f ms at worst\n",
                  score.found, score.kicks, score.false_onsets,
                  1000 * score.total_latency / score.found, 1000 * score.worst_latency);
    assert_true(score.found >= 0.95 * score.kicks);
    assert_true(score.false_onsets < 0.05 * score.kicks);
}
