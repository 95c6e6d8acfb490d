// The rules of feedback that depend on time, on a clock of the test's own.
#include "unit.h"

#include "control/feedback.h"
#include "control/feedback_echo.h"
#include "control/feedback_follower.h"

enum { FADERS = 100, WHOLE_STATE = 2 * FADERS + 1, TICK = 33 };

typedef struct {
    Peer peer;
    Registry *registry;
    Mirror mirror;
    Follower *follower;
    GPtrArray *heard;
    uint64_t now;
    bool is_stalled;
} Rig;

static bool take(Peer *peer, const Command *command)
{
    Rig *rig = (Rig *)peer;
    if (!rig->is_stalled)
        g_ptr_array_add(rig->heard, command_ref((Command *)command));
    return !rig->is_stalled;
}

static Param *declare_fader(Rig *rig, int number, double max)
{
    g_autofree char *address = g_strdup_printf("/f%d", number);
    return registry_declare(rig->registry, "", &(ParamSpec){address, PARAM_FLOAT, .max = max},
                            NULL);
}

static void set(Rig *rig, int fader, double number)
{
    param_set_number(rig->registry->params->pdata[fader], number);
}

// Returns how many messages the peer got, which are then in `heard`.
static unsigned pass(Rig *rig, int ticks)
{
    g_ptr_array_set_size(rig->heard, 0);
    for (int i = 0; i < ticks; i++) {
        rig->now += TICK;
        mirror_update(&rig->mirror, rig->registry);
        follower_update(rig->follower, &rig->mirror, rig->now);
        mirror_forget_changes(&rig->mirror);
    }
    return rig->heard->len;
}

// The last number heard at the address, or -1.
static double heard(const Rig *rig, const char *address)
{
    double number = -1;
    for (unsigned i = 0; i < rig->heard->len; i++) {
        const Command *command = rig->heard->pdata[i];
        if (g_str_equal(command->address, address))
            number = command_arg(command, 0)->number;
    }
    return number;
}

// Returns whether it was taken for an echo.
static bool say(Rig *rig, const char *address, double number)
{
    g_autoptr(Command) command = command_new_number(address, number);
    return follower_hear(rig->follower, rig->registry, command, rig->now);
}

static int set_up(void **state)
{
    Rig *rig = *state = g_new0(Rig, 1);
    rig->peer = (Peer){.wants = feedback_wants_all, .send = take, .source_port = 5000};
    rig->registry = registry_new();
    for (int i = 0; i < FADERS; i++)
        declare_fader(rig, i, 10);
    registry_declare(rig->registry, "",
                     &(ParamSpec){"/status", PARAM_FLOAT, PARAM_READ_ONLY, .max = 1}, NULL);
    rig->follower = follower_new(&rig->peer);
    rig->heard = commands_new();
    say(rig, "/ping", 0);
    assert_int_equal(pass(rig, 4), WHOLE_STATE);
    return 0;
}

static int tear_down(void **state)
{
    Rig *rig = *state;
    follower_free(rig->follower);
    mirror_clear(&rig->mirror);
    registry_free(rig->registry);
    g_ptr_array_unref(rig->heard);
    g_free(rig);
    return 0;
}

TEST(busy_values_stay_within_the_budget_and_starve_none)
{
    Rig *rig = *state;
    bool got_last = false;
    for (int round = 1; round <= 4; round++) {
        for (int i = 0; i < FADERS; i++)
            set(rig, i, round);
        assert_int_equal(pass(rig, 1), FOLLOWER_BUDGET);
        got_last |= heard(rig, "/f99") == round;
    }
    assert_true(got_last);
}

TEST(a_stalled_peer_gets_only_the_newest_value)
{
    Rig *rig = *state;
    rig->is_stalled = true;
    for (int i = 1; i <= 5; i++) {
        set(rig, 0, i);
        pass(rig, 1);
    }
    rig->is_stalled = false;
    assert_int_equal(pass(rig, 9), 2);
    assert_true(heard(rig, "/f0") == 5 && heard(rig, "/norm/f0") == 0.5);
}

TEST(a_held_fader_is_left_alone_and_corrected_once_it_is_let_go)
{
    Rig *rig = *state;
    say(rig, "/glide/norm/f0", 0.5);
    set(rig, 0, 5);
    assert_int_equal(pass(rig, 30), 0);
    say(rig, "/f0", 6);
    set(rig, 0, 7);
    assert_int_equal(pass(rig, FOLLOWER_REST / TICK), 0);
    assert_int_equal(pass(rig, 1), 2);
    assert_true(heard(rig, "/f0") == 7);
}

TEST(the_state_is_sent_again_after_a_silence_or_to_a_restarted_app)
{
    Rig *rig = *state;
    say(rig, "/ping", 0);
    assert_int_equal(pass(rig, FOLLOWER_SILENCE / TICK + 1), 0);
    say(rig, "/ping", 0);
    assert_int_equal(pass(rig, 9), WHOLE_STATE);
    rig->peer.source_port++;
    const unsigned expected[] = {0, WHOLE_STATE, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        say(rig, "/ping", 0);
        assert_int_equal(pass(rig, 9), expected[i]);
    }
}

TEST(a_new_range_moves_the_normalised_fader)
{
    Rig *rig = *state;
    set(rig, 0, 5);
    pass(rig, 1);
    declare_fader(rig, 0, 20);
    assert_int_equal(pass(rig, 9), 1);
    assert_true(heard(rig, "/norm/f0") == 0.25);
}

TEST(a_repeat_is_an_echo_only_from_a_peer_that_echoes_and_only_once)
{
    Rig *rig = *state;
    assert_false(say(rig, "/f0", 0));
    assert_false(say(rig, "/status", 1));
    assert_true(say(rig, "/status", 0));
    assert_true(say(rig, "/f1", 0));
    assert_false(say(rig, "/f1", 0));
    assert_false(say(rig, "/f2", 3));
    pass(rig, ECHO_LATEST / TICK + 1);
    assert_false(say(rig, "/f3", 0));
}

TEST(a_layout_that_echoes_only_its_faders_is_found_out)
{
    Rig *rig = *state;
    for (int i = 0; i < ECHO_RUN; i++) {
        g_autofree char *address = g_strdup_printf("/norm/f%d", i);
        assert_true(say(rig, address, 0));
    }
    for (int i = 1; i <= 2; i++) {
        set(rig, 0, 2.5 * i);
        pass(rig, 1);
    }
    assert_true(say(rig, "/norm/f0", 0.25));
}

TEST(a_player_who_repeats_values_in_rhythm_is_never_taken_for_an_echo)
{
    Rig *rig = *state;
    assert_false(say(rig, "/norm/f0", 1));
    assert_false(say(rig, "/norm/f0", 0));
    Param *word =
        registry_declare(rig->registry, "", &(ParamSpec){"/word", .type = PARAM_TEXT}, NULL);
    for (int i = 0; i < 4 * ECHO_RUN; i++) {
        g_autoptr(Command) command = command_new_text("/word", i % 2 ? "up" : "down");
        assert_false(follower_hear(rig->follower, rig->registry, command, rig->now));
        param_set_text(word, command_arg(command, 0)->text);
        assert_int_equal(pass(rig, 3), 1);
        assert_false(follower_hear(rig->follower, rig->registry, command, rig->now));
    }
}

TEST(a_peer_that_stops_echoing_is_believed_again)
{
    Rig *rig = *state;
    assert_true(say(rig, "/status", 0));
    for (int i = 0; i < 2 * ECHO_LATEST / TICK; i++) {
        set(rig, FADERS, i % 2 ? 0 : 1);
        pass(rig, 1);
        assert_true(say(rig, "/status", heard(rig, "/status")));
    }
    set(rig, 0, 5);
    pass(rig, 1);
    assert_true(say(rig, "/f0", 5));

    set(rig, FADERS, 0.5);
    pass(rig, ECHO_LATEST / TICK + 2);
    for (int i = 1; i <= 2; i++) {
        set(rig, 0, i);
        pass(rig, 1);
    }
    assert_false(say(rig, "/f0", 1));
}

// Has the word set and confirmed, unless it is taken for an echo.
static bool say_word(Rig *rig, Param *word, const char *text)
{
    g_autoptr(Command) command = command_new_text("/word", text);
    if (follower_hear(rig->follower, rig->registry, command, rig->now))
        return true;
    param_set_text(word, text);
    pass(rig, 1);
    return false;
}

TEST(only_what_a_peer_still_echoes_is_held_against_it)
{
    Rig *rig = *state;
    Param *word =
        registry_declare(rig->registry, "", &(ParamSpec){"/word", .type = PARAM_TEXT}, NULL);
    pass(rig, 1);
    // As a patcher does that sends all its values when it opens.
    for (int i = 0; i < ECHO_RUN; i++) {
        g_autofree char *address = g_strdup_printf("/f%d", i);
        say(rig, address, 0);
    }
    assert_false(say_word(rig, word, "up"));
    assert_false(say_word(rig, word, "down"));
    assert_false(say_word(rig, word, "up"));

    pass(rig, ECHO_LATEST / TICK + 1);
    param_set_text(word, "from elsewhere");
    pass(rig, 1);
    assert_true(say_word(rig, word, "from elsewhere"));
    assert_false(say_word(rig, word, "up"));
    assert_false(say_word(rig, word, "down"));
    assert_true(say_word(rig, word, "up"));

    pass(rig, ECHO_LATEST / TICK + 1);
    assert_false(say_word(rig, word, "up"));
    assert_false(say_word(rig, word, "down"));
    assert_false(say_word(rig, word, "up"));
}

TEST(a_control_moved_in_one_form_may_be_moved_back_in_another)
{
    Rig *rig = *state;
    assert_false(say(rig, "/f0", 6));
    assert_false(say(rig, "/norm/f0", 0));
    assert_false(say(rig, "/glide/norm/f1", 0.5));
    assert_false(say(rig, "/norm/f1", 0));
}

TEST(a_lone_message_that_breaks_a_silence_is_part_of_the_whole_state)
{
    Rig *rig = *state;
    pass(rig, FOLLOWER_SILENCE / TICK + 1);
    rig->peer.source_port++;
    say(rig, "/f0", 6);
    set(rig, 0, 6);
    assert_int_equal(pass(rig, 30), WHOLE_STATE);
    assert_true(heard(rig, "/f0") == 6);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(busy_values_stay_within_the_budget_and_starve_none),
        RIGGED(a_stalled_peer_gets_only_the_newest_value),
        RIGGED(a_held_fader_is_left_alone_and_corrected_once_it_is_let_go),
        RIGGED(the_state_is_sent_again_after_a_silence_or_to_a_restarted_app),
        RIGGED(a_new_range_moves_the_normalised_fader),
        RIGGED(a_repeat_is_an_echo_only_from_a_peer_that_echoes_and_only_once),
        RIGGED(a_layout_that_echoes_only_its_faders_is_found_out),
        RIGGED(a_player_who_repeats_values_in_rhythm_is_never_taken_for_an_echo),
        RIGGED(a_peer_that_stops_echoing_is_believed_again),
        RIGGED(only_what_a_peer_still_echoes_is_held_against_it),
        RIGGED(a_control_moved_in_one_form_may_be_moved_back_in_another),
        RIGGED(a_lone_message_that_breaks_a_silence_is_part_of_the_whole_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
