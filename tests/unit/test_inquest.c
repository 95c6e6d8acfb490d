#include "app/supervisor/inquest.h"
#include "unit.h"

static const int64_t NOW = 1000 * G_TIME_SPAN_SECOND;
static const Look SHOWN = {.path = "shaders/shown.frag", .digest = "shown"};
static const Look OTHER = {.path = "shaders/other.frag", .digest = "other"};

static Death death_by(Cause cause, int seconds_lived)
{
    return (Death){.cause = cause,
                   .born = NOW - seconds_lived * G_TIME_SPAN_SECOND,
                   .died = NOW,
                   .had_drawn = true};
}

static void assert_culprit(Inquest *inquest, Death death, const Vitals *vitals, const char *culprit)
{
    Finding finding = inquest_hold(inquest, &death, vitals);
    assert_string_equal(finding.culprit, culprit);
}

TEST(it_takes_two_crashes_close_together)
{
    Inquest inquest = {0};
    Vitals vitals = {0};
    vitals_suspect(&vitals, WORKER_PROJECTOR, &SHOWN);
    assert_culprit(&inquest, death_by(DEATH_CRASHED, 1), &vitals, "");
    assert_culprit(&inquest, death_by(DEATH_LOST_CONTEXT, 3600), &vitals, "");
    assert_culprit(&inquest, death_by(DEATH_LOST_CONTEXT, 1), &vitals, "shown");
}

TEST(a_look_that_only_waited_for_one_that_hung_is_not_blamed)
{
    Inquest inquest = {0};
    Vitals vitals = {0};
    vitals_suspect(&vitals, WORKER_PROJECTOR, &SHOWN);
    vitals_suspect(&vitals, WORKER_LOADER, &OTHER);
    Death death = death_by(DEATH_HUNG, 5);
    death.is_stuck[WORKER_PROJECTOR] = death.is_stuck[WORKER_LOADER] = true;
    assert_culprit(&inquest, death, &vitals, "");
    death.is_stuck[WORKER_LOADER] = false;
    assert_culprit(&inquest, death, &vitals, "shown");
    death.is_stuck[WORKER_CONTROL] = true; // the whole process stood still
    assert_culprit(&inquest, death, &vitals, "");
}

TEST(a_shipped_look_is_never_blamed)
{
    Inquest inquest = {0};
    Vitals vitals = {0};
    vitals_suspect(&vitals, WORKER_PROJECTOR, &(Look){.is_shipped = true, .digest = "blur"});
    for (int i = 0; i < 3; i++)
        assert_culprit(&inquest, death_by(DEATH_CRASHED, 1), &vitals, "");
}

TEST(kills_and_fatal_edits_never_cost_the_settings)
{
    Inquest inquest = {0};
    Vitals vitals = {.edited = "shown", .edited_at = NOW};
    vitals_suspect(&vitals, WORKER_PROJECTOR, &SHOWN);
    for (int i = 0; i < 40; i++) {
        Death death = death_by(i % 2 ? DEATH_KILLED : DEATH_CRASHED, 1);
        Finding finding = inquest_hold(&inquest, &death, &vitals);
        assert_string_equal(finding.culprit, i % 2 ? "" : "shown");
        assert_false(finding.drops_settings || finding.wait > 0);
    }
}

TEST(any_death_before_the_picture_slows_to_two_tries_a_minute)
{
    for (Cause cause = DEATH_KILLED; cause <= DEATH_LOST_CONTEXT; cause++) {
        Inquest inquest = {0};
        Death death = {.cause = cause, .born = NOW, .died = NOW};
        for (int i = 0; i < 100; i++) {
            int64_t wait = inquest_hold(&inquest, &death, &(Vitals){0}).wait;
            assert_true(i < 5 ? wait == 0 : i < 10 ? wait > 0 : wait == 30 * G_TIME_SPAN_SECOND);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_two_crashes_close_together),
        cmocka_unit_test(a_look_that_only_waited_for_one_that_hung_is_not_blamed),
        cmocka_unit_test(a_shipped_look_is_never_blamed),
        cmocka_unit_test(kills_and_fatal_edits_never_cost_the_settings),
        cmocka_unit_test(any_death_before_the_picture_slows_to_two_tries_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
