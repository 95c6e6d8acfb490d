#include "control/audio/file.h"
#include "drum_loop.h"
#include "unit.h"

#include <glib/gstdio.h>
#include <sndfile.h>

static int make_file(void **state)
{
    char *path = NULL;
    bool made = g_close(g_file_open_tmp("halation-sound-XXXXXX", &path, NULL), NULL);
    *state = path;
    return made ? 0 : -1;
}

static int remove_file(void **state)
{
    g_autofree char *path = *state;
    return g_remove(path);
}

// The music goes in the last channel only.
static void write_loop(const char *path, const DrumLoop *loop, int format, int channels)
{
    SF_INFO info = {.samplerate = loop->sample_rate, .channels = channels, .format = format};
    SNDFILE *sound = sf_open(path, SFM_WRITE, &info);
    assert_non_null(sound);
    float *frames = g_new0(float, loop->count *channels);
    for (size_t i = 0; i < loop->count; i++)
        frames[(i + 1) * channels - 1] = loop->samples[i];
    assert_int_equal(sf_writef_float(sound, frames, (sf_count_t)loop->count), loop->count);
    sf_close(sound);
    g_free(frames);
}

static GArray *read_features(const char *path)
{
    g_autoptr(AudioFile) file = audio_file_open(path, NULL);
    assert_non_null(file);
    GArray *all = g_array_new(false, false, sizeof(AudioFeatures));
    AudioFeatures features;
    while (audio_file_next(file, &features))
        g_array_append_val(all, features);
    assert_false(audio_file_next(file, &features));
    return all;
}

static void assert_refused(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_null(audio_file_open(path, &error));
    assert_contains(error->message, path);
    assert_contains(error->message, cause);
}

static void any_format_and_channel_count_is_heard(void **state)
{
    const struct {
        int format, channels, rate;
    } kinds[] = {
        {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 8000},
        {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 2, 44100},
        {SF_FORMAT_AIFF | SF_FORMAT_FLOAT, 6, 192000},
    };
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        g_autoptr(DrumLoop) loop = drum_loop_new(1, kinds[k].rate, 4.005, -6);
        write_loop(*state, loop, kinds[k].format, kinds[k].channels);
        g_autoptr(GArray) features = read_features(*state);
        assert_int_equal(features->len, 401);
        KickScore score = {0};
        kick_score_add(&score, loop, features);
        assert_kicks_found(score);
    }
}

static void errors_name_the_file_and_the_cause(void **state)
{
    g_autofree char *missing = g_strconcat(*state, ".missing", NULL);
    assert_refused(missing, "No such file");

    assert_true(g_file_set_contents(*state, "These are words, not sound.", -1, NULL));
    assert_refused(*state, "not recognised");

    g_autoptr(DrumLoop) loop = drum_loop_new(1, 4000, 1, 0);
    write_loop(*state, loop, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1);
    assert_refused(*state, "4000 Hz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_format_and_channel_count_is_heard),
        cmocka_unit_test(errors_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, make_file, remove_file);
}
