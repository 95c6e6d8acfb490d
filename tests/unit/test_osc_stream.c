#include "unit.h"

#include "control/osc_stream.h"

static void collect(void *packets, const uint8_t *packet, size_t size)
{
    g_ptr_array_add(packets, g_bytes_new(packet, size));
}

static GPtrArray *packets_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

static GBytes *random_packet(GRand *rand)
{
    static const uint8_t AWKWARD[] = {0, '/', 0xc0, 0xdb, 0xdc, 0xdd};
    uint8_t bytes[300];
    int size = g_rand_int_range(rand, 1, sizeof bytes);
    for (int i = 0; i < size; i++)
        bytes[i] = PICK(rand, AWKWARD);
    return g_bytes_new(bytes, size);
}

TEST(packets_survive_however_the_stream_is_cut)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (Framing framing = FRAMING_LENGTH; framing <= FRAMING_SLIP; framing++) {
        g_autoptr(GPtrArray) sent = packets_new();
        g_autoptr(GByteArray) wire = g_byte_array_new();
        for (int i = 0; i < 200; i++) {
            g_ptr_array_add(sent, random_packet(rand));
            g_autoptr(GBytes) frame = osc_stream_frame(framing, sent->pdata[i]);
            g_byte_array_append(wire, g_bytes_get_data(frame, NULL), g_bytes_get_size(frame));
        }
        g_autoptr(GPtrArray) got = packets_new();
        OscStream stream;
        osc_stream_init(&stream);
        for (unsigned at = 0, size = 0; at < wire->len; at += size) {
            size = g_rand_int_range(rand, 1, MIN(wire->len - at, 500) + 1);
            assert_true(osc_stream_read(&stream, wire->data + at, size, collect, got, NULL));
        }
        osc_stream_clear(&stream);
        assert_int_equal(got->len, sent->len);
        for (unsigned i = 0; i < sent->len; i++)
            assert_true(g_bytes_equal(got->pdata[i], sent->pdata[i]));
    }
}

TEST(slip_needs_no_opening_end_and_may_not_run_on_for_ever)
{
    g_autoptr(GPtrArray) got = packets_new();
    g_autofree char *endless = g_strnfill(OSC_FRAME_LIMIT, '/');
    OscStream stream;
    osc_stream_init(&stream);
    assert_true(osc_stream_read(&stream, (const uint8_t *)"/go\0\xc0", 5, collect, got, NULL));
    assert_true(osc_stream_read(&stream, (uint8_t *)endless, OSC_FRAME_LIMIT, collect, got, NULL));
    assert_false(osc_stream_read(&stream, (uint8_t *)endless, 1, collect, got, NULL));
    osc_stream_clear(&stream);
    assert_int_equal(got->len, 1);
    assert_string_equal(g_bytes_get_data(got->pdata[0], NULL), "/go");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_survive_however_the_stream_is_cut),
        cmocka_unit_test(slip_needs_no_opening_end_and_may_not_run_on_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
