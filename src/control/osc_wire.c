#include "control/osc_wire.h"

#include "param/registry.h"

#include <lo/lo.h>
#include <string.h>

static const lo_timetag UNIX_EPOCH = {2208988800, 0};
static const char BUNDLE[8] = "#bundle";

static uint32_t read_u32(const uint8_t *bytes)
{
    uint32_t number = 0;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

// With its padding. More than `size` if it does not end.
static size_t string_size(const uint8_t *bytes, size_t size)
{
    return padded(strnlen((const char *)bytes, size) + 1);
}

// The bytes that the arguments fill, which is more than `size` if they are cut short.
static size_t arguments_size(const char *tags, const uint8_t *bytes, size_t size)
{
    size_t used = 0;
    for (const char *tag = tags; *tag && used <= size; tag++) {
        if (strchr("sS", *tag))
            used += string_size(bytes + used, size - used);
        else if (*tag == 'b')
            used += 4 + (size - used >= 4 ? padded(read_u32(bytes + used)) : 0);
        else
            used += strchr("hdt", *tag) ? 8 : strchr("ifcmr", *tag) ? 4 : 0;
    }
    return used;
}

static void append_padded(GString *packet, const char *text)
{
    size_t length = strlen(text);
    g_string_append(packet, text);
    g_string_append_len(packet, "\0\0\0", (gssize)(padded(length + 1) - length));
}

static bool add_argument(Command *command, char tag, lo_arg *arg, GError **error)
{
    if (tag == 's' || tag == 'S') {
        command_add_text(command, (const char *)arg);
    } else if (tag == 'c') {
        command_add_text(command, (char[]){*(const char *)arg, '\0'});
    } else if (tag == 'r' || tag == 'm') {
        for (int i = 0; i < 4; i++)
            command_add_number(command, ((const uint8_t *)arg)[i] / (tag == 'r' ? 255.0 : 1));
        command->is_midi = tag == 'm';
    } else if (strchr("TFI", tag)) {
        command_add_number(command, tag != 'F');
    } else if (strchr("ifhd", tag)) {
        Arg number = {.number = (double)lo_hires_val(tag, arg), .is_whole = strchr("ih", tag)};
        g_array_append_val(command->args, number);
    } else if (tag != 'N') {
        return error_set(error, "%.80s: no address takes the OSC type '%c'", command->address, tag);
    }
    return true;
}

// `tags` has no array brackets, and `bytes` no trailing padding.
static Command *deserialise(const char *address, const char *tags, const uint8_t *bytes,
                            size_t size, GError **error)
{
    // A colour travels like a MIDI message: four bytes.
    g_autofree char *known_tags = g_strdelimit(g_strconcat(",", tags, NULL), "r", 'm');
    g_autoptr(GString) tidy = g_string_new(NULL);
    append_padded(tidy, address);
    append_padded(tidy, known_tags);
    g_string_append_len(tidy, (const char *)bytes, (gssize)size);
    lo_message message = lo_message_deserialise(tidy->str, tidy->len, NULL);
    if (!message) {
        error_format(error, "%.80s: cannot read OSC arguments of type \"%.20s\"", address, tags);
        return NULL;
    }
    g_autoptr(Command) command = command_new(address);
    command->is_remote = true;
    lo_arg **args = lo_message_get_argv(message);
    bool ok = true;
    for (int i = 0; ok && tags[i]; i++)
        ok = add_argument(command, tags[i], args[i], error);
    lo_message_free(message);
    return ok ? g_steal_pointer(&command) : NULL;
}

static Command *decode_message(const uint8_t *bytes, size_t size, GError **error)
{
    g_autofree char *address = g_strndup((const char *)bytes, strnlen((const char *)bytes, size));
    if (*address != '/') {
        error_format(error, "a packet is not OSC: an address starts with /");
        return NULL;
    }
    size_t used = MIN(string_size(bytes, size), size);
    g_autoptr(GString) tags = g_string_new(NULL);
    if (used < size && bytes[used] == ',') {
        for (size_t i = used + 1; i < size && bytes[i]; i++) {
            if (bytes[i] != '[' && bytes[i] != ']')
                g_string_append_c(tags, (char)bytes[i]);
        }
        used = MIN(used + string_size(bytes + used, size - used), size);
    }
    size_t needed = arguments_size(tags->str, bytes + used, size - used);
    if (needed > size - used) {
        error_format(error, "%.80s: the message is cut short", address);
        return NULL;
    }
    return deserialise(address, tags->str, bytes + used, needed, error);
}

typedef struct {
    GArray *batches;
    int64_t now;
    GError *cause;
    int messages, patterns;
} Decoding;

static bool is_too_much(const Decoding *decoding)
{
    return decoding->messages > PACKET_MESSAGE_LIMIT || decoding->patterns > PACKET_PATTERN_LIMIT;
}

// /get and /reset have theirs as an argument.
static bool has_pattern(const Command *command)
{
    const char *text = command->args->len == 1 ? command_arg(command, 0)->text : NULL;
    return address_is_pattern(command->address) ||
           (text && *text == '/' && address_is_pattern(text));
}

// A batch is listed when it gets its first command.
static void add_to_batch(Decoding *decoding, Batch *batch, Command *command)
{
    if (!batch->commands) {
        batch->commands = commands_new();
        g_array_append_val(decoding->batches, *batch);
    }
    g_ptr_array_add(batch->commands, command);
}

static int64_t read_date(const uint8_t *bytes)
{
    lo_timetag date = {read_u32(bytes), read_u32(bytes + 4)};
    return (int64_t)(lo_timetag_diff(date, UNIX_EPOCH) * G_USEC_PER_SEC);
}

bool osc_date_is_ahead(int64_t date, int64_t now)
{
    return date > now && date <= now + G_USEC_PER_SEC;
}

static void decode(Decoding *decoding, const uint8_t *bytes, size_t size, Batch *batch, int depth)
{
    GError **error = decoding->cause ? NULL : &decoding->cause;
    if (size < 16 || memcmp(bytes, BUNDLE, sizeof BUNDLE) != 0) {
        Command *command = decode_message(bytes, size, error);
        decoding->messages++;
        decoding->patterns += command && has_pattern(command);
        if (command)
            add_to_batch(decoding, batch, command);
        return;
    }
    if (depth >= BUNDLE_DEPTH_LIMIT) {
        error_format(error, "bundles nest past the limit of %d", BUNDLE_DEPTH_LIMIT);
        return;
    }
    Batch later = {.date = read_date(bytes + sizeof BUNDLE)};
    if (later.date > batch->date && osc_date_is_ahead(later.date, decoding->now))
        batch = &later;
    for (size_t used = 16; size - used >= 4 && !is_too_much(decoding);) {
        size_t length = read_u32(bytes + used);
        used += 4;
        if (length > size - used) {
            error_format(decoding->cause ? NULL : error, "a bundle is cut short");
            return;
        }
        if (length > 0)
            decode(decoding, bytes + used, length, batch, depth + 1);
        used += length;
    }
}

static void batch_clear(void *batch)
{
    g_ptr_array_unref(((Batch *)batch)->commands);
}

GArray *osc_decode(const uint8_t *packet, size_t size, GError **error)
{
    Decoding decoding = {.batches = g_array_new(false, false, sizeof(Batch))};
    g_array_set_clear_func(decoding.batches, batch_clear);
    decoding.now = g_get_real_time();
    decode(&decoding, packet, size, &(Batch){0}, 0);
    if (is_too_much(&decoding)) {
        g_array_set_size(decoding.batches, 0);
        g_clear_error(&decoding.cause);
        error_format(error, "a packet is limited to %d messages, %d of them with patterns",
                     PACKET_MESSAGE_LIMIT, PACKET_PATTERN_LIMIT);
    }
    if (decoding.cause)
        g_propagate_error(error, decoding.cause);
    return decoding.batches;
}

GBytes *osc_encode(const Command *command)
{
    lo_message message = lo_message_new();
    for (unsigned i = 0; i < command->args->len; i++) {
        const Arg *arg = command_arg(command, i);
        if (arg->text)
            lo_message_add_string(message, arg->text);
        else if (arg->is_whole)
            lo_message_add_int32(message, (int32_t)CLAMP(arg->number, INT32_MIN, INT32_MAX));
        else
            lo_message_add_float(message, (float)arg->number);
    }
    size_t size = lo_message_length(message, command->address);
    void *bytes = lo_message_serialise(message, command->address, g_malloc(size), NULL);
    lo_message_free(message);
    return g_bytes_new_take(bytes, size);
}
