#include "control/audio/analysis.h"

#include <glib.h>
#include <kiss_fftr.h>
#include <math.h>

#define HOPS_PER_SECOND 100
#define WINDOW_SECONDS 0.04 // the shortest that tells a kick from a snare's body
#define LOUDEST_SAMPLE 4.0f

#define PEAK_HOPS (3 * HOPS_PER_SECOND) // spans a slow bar
#define PEAK_RELEASE_SECONDS 1.5f
#define VALUE_RELEASE_SECONDS 0.12f
#define PRESENCE_RELEASE_SECONDS 0.5f
#define NEGLIGIBLE 1e-6f
#define NOISE_RMS 0.002f // -54 dBFS: anything quieter is a noise floor
#define MUSIC_RMS 0.004f
#define EMPTY_BAND_SHARE 0.05f // of the whole: a weaker band is not turned up to full

#define VIEW_RATE 44100 // the wave and the spectrum look the same at any sample rate
#define CREST 3.0f      // how far music peaks above its RMS

#define KICK_BINS 8              // room for the low band
#define KICK_RISE_HOPS 3         // a kick takes this long to reach its full size
#define KICK_HISTORY_HOPS 7      // looking further back steps over the beating of low notes
#define KICK_REST_HOPS 8         // between two kicks
#define KICK_SHARE_OF_BEST 0.55f // of the strongest recent rise: bass notes stay below
#define KICK_SHARE_OF_LEVEL 0.3f // of the recent level: snares and pads stay below

typedef enum { BAND_ALL, BAND_LOW, BAND_MID, BAND_HIGH, BAND_COUNT } BandId;

static const struct {
    float from, to;
} BAND_HZ[BAND_COUNT] = {
    [BAND_ALL] = {30, 16000},
    [BAND_LOW] = {30, 160},
    [BAND_MID] = {160, 2500},
    [BAND_HIGH] = {2500, 16000},
};

// The greatest value of the last few seconds, let go gradually.
typedef struct {
    float recent[PEAK_HOPS];
    int next;
    float value;
} Peak;

typedef struct {
    Peak peak;
    float value;
} Band;

typedef struct {
    float history[KICK_BINS][KICK_HISTORY_HOPS]; // powers, newest first
    Peak best_rise;
    float last_rise;
    int rest;
} Kick;

struct AudioAnalysis {
    int sample_rate, hop_size, window_size;
    gint64 consumed;
    float *samples, *window, *windowed;
    kiss_fftr_cfg fft;
    kiss_fft_cpx *spectrum;
    float presence; // the level of the last moments, to tell music from a noise floor
    Band bands[BAND_COUNT];
    Kick kick;
};

// Rises at once, and falls with a time constant.
static float follow(float value, float input, float release_seconds)
{
    value = fmaxf(input, value * expf(-1 / (release_seconds * HOPS_PER_SECOND)));
    return value < NEGLIGIBLE ? 0 : value;
}

static float peak_update(Peak *peak, float input)
{
    peak->recent[peak->next] = input;
    peak->next = (peak->next + 1) % PEAK_HOPS;
    float greatest = 0;
    for (int i = 0; i < PEAK_HOPS; i++)
        greatest = MAX(greatest, peak->recent[i]);
    peak->value = follow(peak->value, greatest, PEAK_RELEASE_SECONDS);
    return peak->value;
}

static void transform(AudioAnalysis *analysis, const float *hop)
{
    int kept = analysis->window_size - analysis->hop_size;
    for (int i = 0; i < kept; i++)
        analysis->samples[i] = analysis->samples[i + analysis->hop_size];
    for (int i = 0; i < analysis->hop_size; i++)
        analysis->samples[kept + i] =
            isfinite(hop[i]) ? CLAMP(hop[i], -LOUDEST_SAMPLE, LOUDEST_SAMPLE) : 0;
    for (int i = 0; i < analysis->window_size; i++)
        analysis->windowed[i] = analysis->samples[i] * analysis->window[i];
    kiss_fftr(analysis->fft, analysis->windowed, analysis->spectrum);
    analysis->consumed += analysis->hop_size;
}

// The first bin at or above a frequency.
static int bin_at(const AudioAnalysis *analysis, float hertz)
{
    int bin = (int)ceilf(hertz * analysis->window_size / analysis->sample_rate);
    return MIN(bin, analysis->window_size / 2);
}

static float bin_power(const AudioAnalysis *analysis, int bin)
{
    kiss_fft_cpx z = analysis->spectrum[bin];
    return z.r * z.r + z.i * z.i;
}

static float band_rms(const AudioAnalysis *analysis, BandId id)
{
    float power = 0;
    int end = bin_at(analysis, BAND_HZ[id].to);
    for (int bin = bin_at(analysis, BAND_HZ[id].from); bin < end; bin++)
        power += bin_power(analysis, bin);
    return sqrtf(power);
}

// 0 for silence or a noise floor, and 1 for music.
static float update_gate(AudioAnalysis *analysis)
{
    float rms = band_rms(analysis, BAND_ALL);
    analysis->presence = follow(analysis->presence, rms, PRESENCE_RELEASE_SECONDS);
    return CLAMP((analysis->presence - NOISE_RMS) / (MUSIC_RMS - NOISE_RMS), 0, 1);
}

static void update_band(AudioAnalysis *analysis, BandId id, float gate)
{
    Band *band = &analysis->bands[id];
    float rms = band_rms(analysis, id);
    float full_scale = fmaxf(peak_update(&band->peak, rms), NEGLIGIBLE);
    full_scale = fmaxf(full_scale, EMPTY_BAND_SHARE * analysis->bands[BAND_ALL].peak.value);
    band->value = follow(band->value, gate * rms / full_scale, VALUE_RELEASE_SECONDS);
}

// How much bass is new, as an RMS. Taken bin by bin, so that a held note does not hide a kick.
static float measure_bass_rise(AudioAnalysis *analysis)
{
    Kick *kick = &analysis->kick;
    int first = bin_at(analysis, BAND_HZ[BAND_LOW].from);
    int count = MIN(bin_at(analysis, BAND_HZ[BAND_LOW].to) - first, KICK_BINS);
    float power = 0;
    for (int i = 0; i < count; i++) {
        float *history = kick->history[i], before = 0;
        for (int age = KICK_HISTORY_HOPS - 1; age > 0; age--)
            history[age] = history[age - 1];
        history[0] = bin_power(analysis, first + i);
        for (int age = KICK_RISE_HOPS; age < KICK_HISTORY_HOPS; age++)
            before = fmaxf(before, history[age]);
        power += fmaxf(history[0] - before, 0);
    }
    return sqrtf(power);
}

static bool detect_kick(AudioAnalysis *analysis)
{
    Kick *kick = &analysis->kick;
    float rise = measure_bass_rise(analysis);
    float threshold = fmaxf(KICK_SHARE_OF_BEST * peak_update(&kick->best_rise, rise),
                            KICK_SHARE_OF_LEVEL * analysis->bands[BAND_ALL].peak.value);
    bool found = kick->rest == 0 && rise > fmaxf(threshold, NOISE_RMS) && rise > kick->last_rise;
    kick->last_rise = rise;
    kick->rest = found ? KICK_REST_HOPS : MAX(kick->rest - 1, 0);
    return found;
}

static void draw_views(const AudioAnalysis *analysis, float gate, AudioFeatures *features)
{
    float gain = gate / fmaxf(analysis->bands[BAND_ALL].peak.value, NEGLIGIBLE);
    const float *newest = analysis->samples + analysis->window_size - 1;
    const float column_hertz = VIEW_RATE / 2.0F / AUDIO_COLUMNS;
    for (int i = 0; i < AUDIO_COLUMNS; i++) {
        float sample = newest[-((AUDIO_COLUMNS - 1 - i) * analysis->sample_rate / VIEW_RATE)];
        features->wave[i] = (int8_t)lroundf(INT8_MAX * CLAMP(sample * gain / CREST, -1, 1));
        float power = 0;
        int end = bin_at(analysis, (i + 1) * column_hertz);
        for (int bin = bin_at(analysis, i * column_hertz); bin < end; bin++)
            power = fmaxf(power, bin_power(analysis, bin));
        features->spectrum[i] = (uint8_t)lroundf(UINT8_MAX * fminf(sqrtf(sqrtf(power) * gain), 1));
    }
}

// A Hann window, scaled so that the powers of the bins add up to the signal's mean square.
static float *make_window(int size)
{
    const double hann_mean_square = 3.0 / 8;
    double scale = sqrt(2 / hann_mean_square) / size;
    float *window = g_new(float, size);
    for (int i = 0; i < size; i++)
        window[i] = (float)(scale * pow(sin(G_PI * i / size), 2));
    return window;
}

AudioAnalysis *audio_analysis_new(int sample_rate)
{
    g_assert(sample_rate >= AUDIO_MIN_RATE && sample_rate <= AUDIO_MAX_RATE);
    int size = kiss_fftr_next_fast_size_real((int)(sample_rate * WINDOW_SECONDS));
    AudioAnalysis *analysis = g_new0(AudioAnalysis, 1);
    analysis->sample_rate = sample_rate;
    analysis->hop_size = sample_rate / HOPS_PER_SECOND;
    analysis->window_size = size;
    analysis->samples = g_new0(float, size);
    analysis->window = make_window(size);
    analysis->windowed = g_new(float, size);
    analysis->spectrum = g_new(kiss_fft_cpx, size / 2 + 1);
    analysis->fft = kiss_fftr_alloc(size, false, NULL, NULL);
    return analysis;
}

void audio_analysis_free(AudioAnalysis *analysis)
{
    if (!analysis)
        return;
    kiss_fftr_free(analysis->fft);
    g_free(analysis->spectrum);
    g_free(analysis->windowed);
    g_free(analysis->window);
    g_free(analysis->samples);
    g_free(analysis);
}

size_t audio_analysis_hop_size(const AudioAnalysis *analysis)
{
    return analysis->hop_size;
}

AudioFeatures audio_analysis_step(AudioAnalysis *analysis, const float *samples)
{
    transform(analysis, samples);
    float gate = update_gate(analysis);
    for (BandId id = BAND_ALL; id < BAND_COUNT; id++)
        update_band(analysis, id, gate);
    AudioFeatures features = {
        .time = (double)analysis->consumed / analysis->sample_rate,
        .level = analysis->bands[BAND_ALL].value,
        .low = analysis->bands[BAND_LOW].value,
        .mid = analysis->bands[BAND_MID].value,
        .high = analysis->bands[BAND_HIGH].value,
        .onset = detect_kick(analysis),
    };
    draw_views(analysis, gate, &features);
    return features;
}
