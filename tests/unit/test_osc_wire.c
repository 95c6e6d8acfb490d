// The OSC decoder, on generated packets and on damaged ones.
#include "unit.h"

#include "control/osc_wire.h"

#include <lo/lo.h>

static Command *random_command(GRand *rand)
{
    static const char *const ADDRESSES[] = {"/a", "/ab", "/abc", "/word", "/blur/warp_amp"};
    static const char *const TEXTS[] = {"", "a", "abc", "abcd", "#bundle", ",f", "三"};
    Command *command = command_new(PICK(rand, ADDRESSES));
    for (int count = g_rand_int_range(rand, 0, 6); count > 0; count--) {
        Arg whole = {.number = (int32_t)g_rand_int(rand), .is_whole = true};
        if (g_rand_boolean(rand))
            command_add_text(command, PICK(rand, TEXTS));
        else if (g_rand_boolean(rand))
            command_add_number(command, (float)g_rand_double_range(rand, -9, 9));
        else
            g_array_append_val(command->args, whole);
    }
    return command;
}

static void append_u32(GByteArray *packet, uint32_t number)
{
    number = GUINT32_TO_BE(number);
    g_byte_array_append(packet, (const uint8_t *)&number, sizeof number);
}

static GByteArray *bundle_new(lo_timetag when)
{
    GByteArray *bundle = g_byte_array_append(g_byte_array_new(), (const uint8_t *)"#bundle", 8);
    append_u32(bundle, when.sec);
    append_u32(bundle, when.frac);
    return bundle;
}

// A message or nested bundles. Its commands are added to `sent`.
static GByteArray *random_packet(GRand *rand, int depth, GPtrArray *sent)
{
    if (depth == 0 || g_rand_boolean(rand)) {
        Command *command = random_command(rand);
        g_ptr_array_add(sent, command);
        return g_bytes_unref_to_array(osc_encode(command));
    }
    GByteArray *bundle = bundle_new(LO_TT_IMMEDIATE);
    for (int count = g_rand_int_range(rand, 1, 4); count > 0; count--) {
        g_autoptr(GByteArray) element = random_packet(rand, depth - 1, sent);
        append_u32(bundle, element->len);
        g_byte_array_append(bundle, element->data, element->len);
    }
    return bundle;
}

static void assert_same(const Command *got, const Command *sent)
{
    assert_string_equal(got->address, sent->address);
    assert_true(got->is_remote);
    assert_int_equal(got->args->len, sent->args->len);
    for (unsigned i = 0; i < sent->args->len; i++) {
        assert_int_equal(g_strcmp0(command_arg(got, i)->text, command_arg(sent, i)->text), 0);
        assert_true(command_arg(got, i)->number == command_arg(sent, i)->number);
    }
}

TEST(a_packet_decodes_to_its_commands_in_one_batch)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(GPtrArray) sent = commands_new();
        g_autoptr(GByteArray) packet = random_packet(rand, 4, sent);
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) batches = osc_decode(packet->data, packet->len, &error);
        assert_null(error);
        assert_int_equal(batches->len, 1);
        const Batch *batch = &g_array_index(batches, Batch, 0);
        assert_true(batch->date == 0);
        assert_int_equal(batch->commands->len, sent->len);
        for (unsigned n = 0; n < sent->len; n++)
            assert_same(batch->commands->pdata[n], sent->pdata[n]);
    }
}

static void append_element(GByteArray *bundle, GByteArray *element)
{
    append_u32(bundle, element->len);
    g_byte_array_append(bundle, element->data, element->len);
    g_byte_array_unref(element);
}

TEST(a_later_bundle_inside_does_not_split_its_neighbours)
{
    g_autoptr(Command) command = command_new("/a");
    lo_timetag soon;
    lo_timetag_now(&soon);
    soon.sec++;
    GByteArray *inner = bundle_new(soon);
    append_element(inner, g_bytes_unref_to_array(osc_encode(command)));
    g_autoptr(GByteArray) outer = bundle_new(LO_TT_IMMEDIATE);
    append_element(outer, g_bytes_unref_to_array(osc_encode(command)));
    append_element(outer, inner);
    append_element(outer, g_bytes_unref_to_array(osc_encode(command)));
    g_autoptr(GArray) batches = osc_decode(outer->data, outer->len, NULL);
    assert_true(g_array_index(batches, Batch, 0).commands->len >= 2); // 3 after a long stall
}

TEST(a_damaged_packet_gives_only_well_formed_commands)
{
    static const char DAMAGE[] = "\x01\x04\x7f\xff,/#[]ifsSbhdtcrmTFNI";
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GPtrArray) sent = commands_new();
        g_autoptr(GByteArray) packet = random_packet(rand, 2, sent);
        int size =
            g_rand_boolean(rand) ? (int)packet->len : g_rand_int_range(rand, 1, (int)packet->len);
        // Of the exact size, so that a sanitizer sees any read past the end.
        g_autofree uint8_t *bytes = g_memdup2(packet->data, size);
        for (int hits = g_rand_int_range(rand, 0, 4); hits > 0; hits--)
            bytes[g_rand_int_range(rand, 0, size)] = PICK(rand, DAMAGE);

        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) batches = osc_decode(bytes, size, &error);
        assert_true(batches->len > 0 || error || bytes[0] == '#');
        for (unsigned b = 0; b < batches->len; b++) {
            const GPtrArray *commands = g_array_index(batches, Batch, b).commands;
            for (unsigned n = 0; n < commands->len; n++)
                assert_int_equal(((Command *)commands->pdata[n])->address[0], '/');
        }
    }
}

TEST(an_integer_that_is_too_large_is_sent_as_the_largest)
{
    g_autoptr(Command) command = command_new("/n");
    g_array_append_vals(command->args, &(Arg){.number = 1e12, .is_whole = true}, 1);
    g_autoptr(GBytes) packet = osc_encode(command);
    assert_memory_equal(g_bytes_get_data(packet, NULL), "/n\0\0,i\0\0\x7f\xff\xff\xff", 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_decodes_to_its_commands_in_one_batch),
        cmocka_unit_test(a_later_bundle_inside_does_not_split_its_neighbours),
        cmocka_unit_test(a_damaged_packet_gives_only_well_formed_commands),
        cmocka_unit_test(an_integer_that_is_too_large_is_sent_as_the_largest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
