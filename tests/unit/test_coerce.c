// A value survives each form that it travels in, for generated parameters of every type.
#include "unit.h"

#include "param/coerce.h"

#include <math.h>

enum { ROUNDS = 5000 };

static void add_random_args(GRand *rand, const ParamSpec *spec, Command *command)
{
    static const char *const TEXTS[] = {"a", "1e3", "off", "\"q\" \\", "tab\there", "三 🎉"};
    double span = spec->max - spec->min;
    int count = param_type_count(spec->type);
    if (spec->type == PARAM_FLOATS || spec->type == PARAM_TEXTS)
        count = g_rand_int_range(rand, 1, VALUE_NUMBERS + 1);
    bool in_bytes = spec->type == PARAM_COLOR && g_rand_boolean(rand);
    for (int i = 0; i < MAX(count, 1); i++) {
        if (spec->type == PARAM_TEXT || spec->type == PARAM_TEXTS)
            command_add_text(command, PICK(rand, TEXTS));
        else if (in_bytes)
            command_add_number(command, g_rand_int_range(rand, 0, 256) / 255.0);
        else // sometimes beyond the range
            command_add_number(command, spec->min + span * g_rand_double_range(rand, -0.2, 1.2));
    }
}

static Param *random_param(GRand *rand)
{
    // Names that look like numbers must not be taken for indexes.
    static const char *const CHOICES[] = {"2", "off", "0", "jade", NULL};
    static const double RANGES[][2] = {{0, 1}, {-3, 7}, {1, 100000}};
    const double *range = PICK(rand, RANGES);
    ParamType type = g_rand_int_range(rand, PARAM_BOOL, PARAM_TEXTS + 1);
    ParamSpec spec = {.type = type, .min = range[0], .max = range[1]};
    spec.choices = type == PARAM_CHOICE ? CHOICES : NULL;
    Param *param = param_new("/x", &spec, NULL);

    g_autoptr(Command) command = command_new("/x");
    add_random_args(rand, &param->spec, command);
    g_auto(Value) value = {0};
    assert_true(coerce_args(param, command, false, &value, NULL));
    for (int i = 0; i < value.count; i++)
        assert_true(value.number[i] >= param->spec.min && value.number[i] <= param->spec.max);
    param_set(param, &value);
    return param;
}

// Numbers are compared as the floats that reach a shader.
static void assert_near(const Value *got, const Value *expected, double tolerance)
{
    assert_int_equal(got->count, expected->count);
    for (int i = 0; i < got->count; i++)
        assert_true(fabsf((float)got->number[i] - (float)expected->number[i]) <= tolerance);
    assert_int_equal(g_strcmp0(got->text, expected->text), 0);
    assert_true(names_equal(got->texts, expected->texts));
}

TEST(a_value_survives_a_patch_file)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < ROUNDS; i++) {
        g_autoptr(Param) param = random_param(rand);
        g_autoptr(cJSON) node = coerce_to_json(param, &param->value);
        g_autofree char *text = json_print(node);
        g_autoptr(Json) json = json_parse(text, "x", 1, NULL);
        g_auto(Value) value = {0};
        assert_true(coerce_json(param, json->root, &value, NULL));
        assert_near(&value, &param->value, 0);
    }
}

TEST(an_answer_sent_back_changes_nothing)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int i = 0; i < ROUNDS; i++) {
        g_autoptr(Param) param = random_param(rand);
        bool normalised = param->spec.type < PARAM_TEXT && g_rand_boolean(rand);
        g_autoptr(Command) answer = command_new("/x");
        coerce_to_args(param, normalised, answer);
        for (unsigned n = 0; normalised && n < answer->args->len; n++)
            assert_true(fabs(command_arg(answer, n)->number - 0.5) <= 0.5);
        g_auto(Value) value = {0};
        assert_true(coerce_args(param, answer, normalised, &value, NULL));
        assert_near(&value, &param->value, normalised ? 1e-9 : 0);
    }
}

TEST(an_empty_text_is_the_choice_none)
{
    g_autoptr(Command) command = command_new_text("/x", " ");
    ParamSpec spec = {.type = PARAM_CHOICE, .choices = (const char *[]){"some", "none", NULL}};
    g_autoptr(Param) with = param_new("/x", &spec, NULL);
    g_auto(Value) value = {0};
    assert_true(coerce_args(with, command, false, &value, NULL));
    assert_string_equal(value.text, "none");

    spec.choices = (const char *[]){"some", "more", NULL};
    g_autoptr(Param) without = param_new("/x", &spec, NULL);
    assert_false(coerce_args(without, command, false, &(Value){0}, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_survives_a_patch_file),
        cmocka_unit_test(an_answer_sent_back_changes_nothing),
        cmocka_unit_test(an_empty_text_is_the_choice_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
