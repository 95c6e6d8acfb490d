#include "control/audio/file.h"
#include "control/audio/input.h"
#include "unit.h"

static void remember_problem(void *user, const char *message)
{
    *(const char **)user = message;
}

TEST(everything_says_that_audio_is_absent)
{
    g_autoptr(GError) file_error = NULL;
    assert_null(audio_file_open("set.wav", &file_error));
    assert_contains(file_error->message, "built without audio");

    g_autoptr(GError) list_error = NULL;
    assert_null(audio_input_list(&list_error));
    assert_contains(list_error->message, "built without audio");

    const char *problem = NULL;
    AudioInput *input =
        audio_input_new((AudioCallbacks){.on_problem = remember_problem, .user = &problem});
    audio_input_choose(input, "default");
    assert_contains(problem, "built without audio");
    audio_input_choose(input, "");
    assert_null(problem);
    audio_input_free(input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_says_that_audio_is_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
