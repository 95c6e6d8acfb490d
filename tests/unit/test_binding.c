// What the end-to-end tests cannot see without depending on time.
#include "control/midi/binding.h"
#include "control/midi/conductor.h"
#include "unit.h"

TEST(a_fader_glides_and_has_only_the_network_s_rights)
{
    g_autoptr(Registry) registry = registry_new();
    registry_declare(registry, "", &(ParamSpec){"/level", PARAM_FLOAT, .max = 254}, NULL);
    g_autoptr(GPtrArray) request = g_ptr_array_new();
    g_ptr_array_add(request, "/level");
    g_autoptr(Binding) binding = binding_new(request);
    Gesture gesture = {GESTURE_POSITION, .source = "knob", .count = 1, .numbers = {127},
                       .top = 127};
    g_autoptr(GPtrArray) commands = commands_new();
    binding_attach(binding, &gesture, registry, commands);

    assert_int_equal(commands->len, 1);
    const Command *command = commands->pdata[0];
    assert_string_equal(command->address, "/glide/level");
    assert_true(command_arg(command, 0)->number == 254);
    assert_true(command->is_remote);
}

TEST(one_clock_leads_until_it_falls_silent)
{
    Conductor conductor = {0};
    assert_true(conductor_obeys(&conductor, "keys", false, 10));
    assert_true(conductor_obeys(&conductor, "drums", true, 10));
    assert_false(conductor_obeys(&conductor, "keys", true, 10.1));
    assert_true(conductor_obeys(&conductor, "drums", true, 10.4));
    assert_false(conductor_obeys(&conductor, "keys", false, 10.8));
    assert_true(conductor_obeys(&conductor, "keys", true, 11));
    assert_false(conductor_obeys(&conductor, "drums", true, 11.1));
    conductor_clear(&conductor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fader_glides_and_has_only_the_network_s_rights),
        cmocka_unit_test(one_clock_leads_until_it_falls_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
