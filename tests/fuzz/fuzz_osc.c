// OSC packets, from the wire to the show; and the two framings of a TCP stream.
#include "rig.h"

#include "control/osc_stream.h"
#include "control/osc_wire.h"

#include <math.h>

static GArray *decode(GBytes *packet, GError **error)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(packet, &size);
    return osc_decode(bytes, size, error);
}

static void check_round_trip(const Command *command)
{
    g_autoptr(GBytes) packet = osc_encode(command);
    GError *error = NULL;
    g_autoptr(GArray) batches = decode(packet, &error);
    require(!error, "%s", error->message);
    const Command *again = g_array_index(batches, Batch, 0).commands->pdata[0];
    require(g_str_equal(again->address, command->address) && again->args->len == command->args->len,
            "%s came back as %s", command->address, again->address);
    for (unsigned i = 0; i < command->args->len; i++) {
        const Arg *a = command_arg(command, i);
        const Arg *b = command_arg(again, i);
        bool fits = fabs(a->number) <= G_MAXINT32;
        require(g_strcmp0(a->text, b->text) == 0 && (!fits || (float)a->number == (float)b->number),
                "argument %u came back changed", i);
    }
}

static bool run_osc(GBytes *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) batches = decode(input, &error);
    if (batches->len == 0)
        return false;
    g_autoptr(Rig) rig = rig_new();
    bool ok = !error;
    for (unsigned i = 0; i < batches->len; i++) {
        const Batch *batch = &g_array_index(batches, Batch, i);
        require(batch->date <= g_get_real_time() + G_USEC_PER_SEC, "a date too far ahead");
        for (unsigned n = 0; n < batch->commands->len; n++) {
            const Command *command = batch->commands->pdata[n];
            require(command->is_remote, "%s passes for local", command->address);
            check_round_trip(command);
            ok &= rig_play(rig, command);
        }
    }
    rig_check(rig);
    return ok;
}

static void append_framed(GByteArray *bytes, Framing framing, GBytes *packet)
{
    g_autoptr(GBytes) frame = osc_stream_frame(framing, packet);
    g_byte_array_append(bytes, g_bytes_get_data(frame, NULL), g_bytes_get_size(frame));
}

// Up to six of the commands, from `first`, after `head`.
static GBytes *join(const char *head, size_t head_size, Framing framing, const GPtrArray *commands,
                    unsigned first)
{
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const uint8_t *)head, head_size);
    for (unsigned i = first; i < MIN(first + 6, commands->len); i++) {
        g_autoptr(GBytes) packet = osc_encode(commands->pdata[i]);
        append_framed(bytes, framing, packet);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static void seed_osc(GPtrArray *seeds)
{
    static const char BUNDLE[16] = "#bundle\0\0\0\0\0\0\0\0\1";
    static const char COLOR[] = "/chroma/warm\0\0\0\0,r\0\0\xff\x80\x00\xff";
    static const char ARRAY[] = "/pointer\0\0\0\0,[Th]\0\0\0\0\0\0\0\0\0\0\1";
    g_ptr_array_add(seeds, g_bytes_new_static(COLOR, sizeof COLOR - 1));
    g_ptr_array_add(seeds, g_bytes_new_static(ARRAY, sizeof ARRAY - 1));

    g_autoptr(GPtrArray) commands = rig_examples();
    for (unsigned i = 0; i < commands->len; i += 6)
        g_ptr_array_add(seeds, join(BUNDLE, sizeof BUNDLE, FRAMING_LENGTH, commands, i));
    g_autoptr(GPtrArray) busy = commands_new();
    g_ptr_array_add(busy, command_new_number("/tempo/quantize", 0.25));
    g_ptr_array_add(busy, command_new_text("/mod/1/target", "/blur/grain"));
    g_ptr_array_add(busy, command_new_text("/words", "a | palette=jade hold=1b"));
    g_ptr_array_add(busy, command_new_text("/look", "chroma"));
    g_ptr_array_add(busy, command_new_number("/glide/norm/{blur,chroma}/gr?[a-z]*", 0.5));
    g_ptr_array_add(busy, command_new_text("/reset", "/blur"));
    g_ptr_array_add(seeds, join(BUNDLE, sizeof BUNDLE, FRAMING_LENGTH, busy, 0));
}

const Target FUZZ_OSC = {"osc", run_osc, seed_osc};

static void keep(void *packets, const uint8_t *packet, size_t size)
{
    require(size > 0 && size <= OSC_FRAME_LIMIT, "a packet of %zu bytes", size);
    g_ptr_array_add(packets, g_bytes_new(packet, size));
}

// The packets in `input`, when it arrives `piece` bytes at a time.
static GPtrArray *read_stream(GBytes *input, size_t piece)
{
    GPtrArray *packets = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(input, &size);
    OscStream stream;
    osc_stream_init(&stream);
    size_t at = 0;
    while (at < size &&
           osc_stream_read(&stream, bytes + at, MIN(piece, size - at), keep, packets, NULL))
        at += piece;
    osc_stream_clear(&stream);
    return packets;
}

static void require_same(const GPtrArray *a, const GPtrArray *b)
{
    require(a->len == b->len, "%u packets became %u", a->len, b->len);
    for (unsigned i = 0; i < a->len; i++)
        require(g_bytes_equal(a->pdata[i], b->pdata[i]), "packet %u changed", i);
}

static bool run_stream(GBytes *input)
{
    size_t size = g_bytes_get_size(input);
    g_autoptr(GPtrArray) whole = read_stream(input, size);
    g_autoptr(GPtrArray) in_pieces = read_stream(input, 1 + size % 7);
    require_same(whole, in_pieces);
    require(whole->len == 0 || !g_ascii_isalpha(*(const char *)g_bytes_get_data(input, NULL)),
            "what opens like HTTP was taken for OSC");

    for (Framing framing = FRAMING_LENGTH; framing <= FRAMING_SLIP; framing++) {
        GByteArray *bytes = g_byte_array_new();
        for (unsigned i = 0; i < whole->len; i++)
            append_framed(bytes, framing, whole->pdata[i]);
        g_autoptr(GBytes) framed = g_byte_array_free_to_bytes(bytes);
        g_autoptr(GPtrArray) again = read_stream(framed, 5);
        require_same(whole, again);
    }
    return whole->len > 0;
}

static void seed_stream(GPtrArray *seeds)
{
    g_autoptr(GPtrArray) commands = commands_new();
    g_ptr_array_add(commands, command_new_text("/word", "\xc0\xdb\xdc\xdd"));
    g_ptr_array_add(commands, command_new("/word/next"));
    g_ptr_array_add(seeds, join("", 0, FRAMING_LENGTH, commands, 0));
    g_ptr_array_add(seeds, join("", 0, FRAMING_SLIP, commands, 0));
}

const Target FUZZ_STREAM = {"stream", run_stream, seed_stream};
