#include "control/audio/input.h"
#include "drum_loop.h"
#include "pulse_server.h"
#include "unit.h"

#include <signal.h>
#include <unistd.h>

typedef struct {
    PulseServer server;
    AudioInput *input;
    GAsyncQueue *features, *problems; // copies of what the callbacks were given
    double time;                      // of the latest features taken from the queue
} Rig;

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define CLEARED "(cleared)"

static void on_features(void *user, const AudioFeatures *features)
{
    g_async_queue_push(((Rig *)user)->features, g_memdup2(features, sizeof *features));
}

static void on_problem(void *user, const char *message)
{
    g_async_queue_push(((Rig *)user)->problems, g_strdup(message ? message : CLEARED));
}

static int set_up(void **state)
{
    Rig *rig = *state;
    rig->time = 0;
    rig->features = g_async_queue_new_full(g_free);
    rig->problems = g_async_queue_new_full(g_free);
    rig->input = audio_input_new((AudioCallbacks){on_features, on_problem, rig});
    pulse_server_start(&rig->server);
    return 0;
}

static int tear_down(void **state)
{
    Rig *rig = *state;
    audio_input_free(rig->input);
    pulse_server_stop(&rig->server, SIGKILL);
    g_async_queue_unref(rig->features);
    g_async_queue_unref(rig->problems);
    return 0;
}

static void expect_problem(Rig *rig, const char *part)
{
    g_autofree char *message = g_async_queue_timeout_pop(rig->problems, DEADLINE);
    assert_contains(message, part);
}

static AudioFeatures next_features(Rig *rig)
{
    g_autofree AudioFeatures *taken = g_async_queue_timeout_pop(rig->features, DEADLINE);
    AudioFeatures features = taken ? *taken : (AudioFeatures){.time = -1};
    assert_true(features.time >= rig->time);
    rig->time = features.time;
    return features;
}

// For when the device has gone, and no more will come.
static void expect_features_end_at_zero(Rig *rig)
{
    AudioFeatures last = next_features(rig);
    while (g_async_queue_length(rig->features) > 0)
        last = next_features(rig);
    assert_true(last.level == 0 && last.low == 0 && last.mid == 0 && last.high == 0);
}

// Writes a little ahead of what has been heard, so that nothing overflows.
static void play(Rig *rig, int feed, guint32 seed, double seconds, KickScore *score)
{
    const size_t chunk = PULSE_RATE / 10;
    const double start = rig->time, lead = 0.1;
    g_autoptr(DrumLoop) loop = drum_loop_new(seed, PULSE_RATE, seconds, -12);
    g_autoptr(GArray) heard = g_array_new(false, false, sizeof(AudioFeatures));
    for (size_t sent = 0; sent + chunk <= loop->count; sent += chunk) {
        assert_int_equal(write(feed, loop->samples + sent, chunk * sizeof(float)),
                         chunk * sizeof(float));
        while (rig->time - start < (double)(sent + chunk) / PULSE_RATE - lead) {
            AudioFeatures features = next_features(rig);
            features.time -= start;
            g_array_append_val(heard, features);
        }
    }
    kick_score_add(score, loop, heard);
}

static int count_threads(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (g_dir_read_name(tasks))
        count++;
    return count;
}

static void nothing_starts_until_a_device_is_chosen(void **state)
{
    Rig *rig = *state;
    audio_input_choose(rig->input, "");
    assert_int_equal(count_threads(), 1);
}

static void inputs_are_listed(void **state)
{
    Rig *rig = *state;
    close(pulse_server_plug_in(&rig->server));
    g_auto(GStrv) names = audio_input_list(NULL);
    assert_non_null(names);
    g_autofree char *joined = g_strjoinv(", ", names);
    assert_string_equal(joined, "Monitor of Speakers, Desk Feed");
}

static void devices_are_chosen_by_name_or_by_part(void **state)
{
    Rig *rig = *state;
    pulse_server_command(
        "load-module module-null-sink sink_properties=device.description=Speakers2");
    audio_input_choose(rig->input, "microphone");
    expect_problem(rig, "\"microphone\"; the inputs are: \"Monitor of Speakers\", \"Monitor of");
    audio_input_choose(rig->input, "");
    expect_problem(rig, CLEARED);

    const char *good[] = {"default", "MONITOR of speakers", "kers2"};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        audio_input_choose(rig->input, good[i]);
        if (i > 0)
            expect_problem(rig, CLEARED);
        next_features(rig);
        audio_input_choose(rig->input, "monitor");
        expect_problem(rig, "several audio inputs match");
        expect_features_end_at_zero(rig);
    }
}

static void kicks_are_heard_through_an_unplugging_and_a_crash(void **state)
{
    Rig *rig = *state;
    KickScore score = {0};
    audio_input_choose(rig->input, "desk");
    expect_problem(rig, "no audio input matches");
    int feed = pulse_server_plug_in(&rig->server);
    expect_problem(rig, CLEARED);
    play(rig, feed, 2001, 15, &score);

    pulse_server_unplug(feed);
    expect_problem(rig, "\"Desk Feed\" has gone");
    expect_features_end_at_zero(rig);
    g_usleep(3 * G_TIME_SPAN_SECOND / 2); // time for a retry, which must fail in silence
    feed = pulse_server_plug_in(&rig->server);
    expect_problem(rig, CLEARED);
    play(rig, feed, 2002, 15, &score);

    pulse_server_stop(&rig->server, SIGKILL);
    close(feed);
    expect_problem(rig, "\"Desk Feed\" has gone");
    expect_features_end_at_zero(rig);
    pulse_server_start(&rig->server);
    feed = pulse_server_plug_in(&rig->server);
    expect_problem(rig, CLEARED);
    play(rig, feed, 2003, 15, &score);
    close(feed);

    assert_kicks_found(score);
}

static void a_server_that_starts_late_is_found(void **state)
{
    Rig *rig = *state;
    pulse_server_stop(&rig->server, SIGTERM);
    audio_input_choose(rig->input, "Monitor of Speakers");
    expect_problem(rig, "Monitor of Speakers");
    pulse_server_start(&rig->server);
    expect_problem(rig, CLEARED);
    next_features(rig);
}

static void the_last_sink_may_go(void **state)
{
    Rig *rig = *state;
    audio_input_choose(rig->input, "speakers");
    next_features(rig);
    pulse_server_command("unload-module module-null-sink");
    expect_problem(rig, "has gone");
    g_auto(GStrv) names = audio_input_list(NULL);
    assert_int_equal(g_strv_length(names), 0);

    int feed = pulse_server_plug_in(&rig->server);
    audio_input_choose(rig->input, "");
    expect_problem(rig, CLEARED);
    g_auto(GStrv) later = audio_input_list(NULL);
    assert_string_equal(later[0], "Desk Feed");
    pulse_server_unplug(feed);
}

static int make_rig(void **state)
{
    Rig *rig = *state = g_new0(Rig, 1);
    pulse_server_init(&rig->server);
    return 0;
}

static int free_rig(void **state)
{
    g_autofree Rig *rig = *state;
    pulse_server_clear(&rig->server);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(nothing_starts_until_a_device_is_chosen),
        RIG_TEST(inputs_are_listed),
        RIG_TEST(devices_are_chosen_by_name_or_by_part),
        RIG_TEST(kicks_are_heard_through_an_unplugging_and_a_crash),
        RIG_TEST(a_server_that_starts_late_is_found),
        RIG_TEST(the_last_sink_may_go),
    };
    return cmocka_run_group_tests(tests, make_rig, free_rig);
}
