// The rows of docs/limits.md that need no socket: at its limit an input works, and past it is
// refused by name. All of it runs under caps on memory and processor time, which a cost that is
// worse than linear would break.
#include "look_folder.h"

#include "app/session/session.h"
#include "control/osc_stream.h"
#include "control/osc_wire.h"
#include "show/dispatch.h"
#include "show/script.h"

#include <sys/resource.h>

enum { MEMORY_CAP = 400 << 20, SECONDS_CAP = 30, KB = 1024, MB = KB * KB };

typedef bool Try(const char *text, GError **error);

// An input is `head`, `item` repeated, and `tail`. In `item`, @ is the number of the repeat, and
// ~ is 700 letters.
typedef struct {
    Try *try;
    const char *head, *item, *tail;
    int most;            // repeats
    const char *refusal; // of one more, and of ten times as many; NULL for no limit of its own
} Limit;

static char *repeated(const Limit *limit, int count)
{
    g_autofree char *letters = g_strnfill(700, 'a');
    GString *text = g_string_new(limit->head);
    for (int i = 0; i < count; i++) {
        for (const char *c = limit->item; *c; c++) {
            if (*c == '@')
                g_string_append_printf(text, "%d", i);
            else if (*c == '~')
                g_string_append(text, letters);
            else
                g_string_append_c(text, *c);
        }
    }
    return g_string_free(g_string_append(text, limit->tail), false);
}

static void check_limits(const Limit *limits, size_t count)
{
    for (const Limit *limit = limits; limit < limits + count; limit++) {
        int sizes[] = {limit->most, limit->most + 1, limit->most * 10};
        for (size_t i = 0; i < (limit->refusal ? G_N_ELEMENTS(sizes) : 1); i++) {
            g_autofree char *text = repeated(limit, sizes[i]);
            g_autoptr(GError) error = NULL;
            const char *said = limit->try(text, &error) ? "" : error->message;
            bool met_another = i == 2 && strstr(said, "limit");
            if (i == 0 ? *said : !strstr(said, limit->refusal) && !met_another)
                fail_msg("%d of \"%s\" after \"%s\" gave \"%.200s\"", sizes[i], limit->item,
                         limit->head, said);
        }
    }
}

#define CHECK_LIMITS(...)                                                                          \
    check_limits((Limit[]){__VA_ARGS__}, G_N_ELEMENTS(((Limit[]){__VA_ARGS__})))

static Session *start(void)
{
    g_auto(Options) options = {0};
    assert_true(options_parse(&options, (char *[]){"halation", "render", "-o", "-", NULL}, NULL));
    Session *session = NULL;
    assert_int_equal(session_start(&session, &options), EXIT_DONE);
    return session;
}

// One ADDRESS=VALUE a line.
static bool try_settings(const char *text, GError **error)
{
    g_autoptr(Session) session = start();
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(Command) command = dispatch_parse(session->show, *line, error);
        if (!command || !session_apply(session, 0.5, command, error))
            return false;
    }
    return true;
}

static void append_element(GByteArray *bundle, GBytes *element)
{
    g_autoptr(GBytes) sized = osc_stream_frame(FRAMING_LENGTH, element);
    g_byte_array_append(bundle, g_bytes_get_data(sized, NULL), g_bytes_get_size(sized));
}

static GByteArray *bundle_new(void)
{
    return g_byte_array_append(g_byte_array_new(), (const uint8_t *)"#bundle\0\0\0\0\0\0\0\0\1",
                               16);
}

// As a bundle of "ADDRESS TEXT" lines, which goes inside another for each line "(".
static bool try_packet(const char *text, GError **error)
{
    g_autoptr(GByteArray) packet = bundle_new();
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        if (**line == '(') {
            g_autoptr(GBytes) inner = g_byte_array_free_to_bytes(packet);
            packet = bundle_new();
            append_element(packet, inner);
            continue;
        }
        g_auto(GStrv) parts = g_strsplit(*line, " ", 2);
        g_autoptr(Command) command = command_new_text(parts[0], parts[1]);
        g_autoptr(GBytes) message = osc_encode(command);
        append_element(packet, message);
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) batches = osc_decode(packet->data, packet->len, &cause);
    if (cause)
        return error_set(error, "%s", cause->message);
    g_autoptr(Session) session = start();
    g_autoptr(GPtrArray) answers = commands_new();
    session_run(session, 0, g_array_index(batches, Batch, 0).commands, answers);
    g_autofree char *said = report_current(session->report);
    return !*said || error_set(error, "%s", said);
}

static void count_packet(void *count, const uint8_t *packet G_GNUC_UNUSED,
                         size_t size G_GNUC_UNUSED)
{
    ++*(int *)count;
}

static bool try_stream(const char *text, GError **error)
{
    OscStream stream;
    osc_stream_init(&stream);
    int count = 0;
    bool ok =
        osc_stream_read(&stream, (const uint8_t *)text, strlen(text), count_packet, &count, error);
    osc_stream_clear(&stream);
    assert_int_equal(count, ok);
    return ok;
}

static bool try_words(const char *text, GError **error)
{
    save("patches/list.txt", text);
    return try_settings("/words/load=list\n/word/prev\n/word=missing", error);
}

static bool try_patch(const char *text, GError **error)
{
    save("patches/big.json", text);
    return try_settings("/patch/load=big\n/patch/undo", error);
}

static bool try_script(const char *text, GError **error)
{
    g_autoptr(GArray) cues = script_parse(text, "script", error);
    return cues != NULL;
}

static bool try_shader(const char *text, GError **error)
{
    save("probe.frag", text);
    g_autoptr(Look) look = try_to_load("probe.frag", error);
    return look != NULL;
}

static bool try_manifest(const char *text, GError **error)
{
    save("probe/a.frag", "uniform float level;\nvoid main() {}");
    save("probe/look.json", text);
    g_autoptr(Look) look = try_to_load("probe/look.json", error);
    return look != NULL;
}

// A file for each letter, which includes the next, and also the first again.
static bool try_includes(const char *text, GError **error)
{
    for (size_t i = 0, count = strlen(text); i < count; i++) {
        g_autofree char *name = g_strdup_printf("n%zu.frag", i);
        g_autofree char *source =
            g_strdup_printf("#include \"n0.frag\"\n#include \"n%zu.frag\"\n", i + 1);
        save(name, i + 1 < count ? source : "void main() {}");
    }
    g_autoptr(Look) look = try_to_load("n0.frag", error);
    return look != NULL;
}

static bool try_isf(const char *text, GError **error)
{
    save("probe.fs", text);
    g_autoptr(Look) look = try_to_load("probe.fs", error);
    return look != NULL;
}

TEST(packets)
{
    CHECK_LIMITS({try_stream, "/", "a", "\xc0", MB - 1, "limit of 1024 KB"},
                 {try_packet, "/word a\n", "(\n", "", 7, "limit of 8"},
                 {try_packet, "", "/word @\n", "", 4096, "limited to 4096 messages"},
                 {try_packet, "", "//*?*?*?*n 0.5\n", "", 64, "64 of them with patterns"},
                 {try_packet, "", "/get //*\n", "", 64, "64 of them with patterns"});
}

TEST(packets_that_read_or_ask_for_much)
{
    g_autofree char *list = repeated(&(Limit){.head = "", .item = "word @\n", .tail = ""}, 100000);
    save("patches/list.txt", list);
    CHECK_LIMITS({try_packet, "/words/load list\n", "/word 9@\n", "", 64, NULL},
                 {try_packet, "", "/words/load list\n", "", 8, "limit of 8 files"},
                 {try_packet, "/words/load list\n", "/get /words\n", "", 2, "limit of 200000"});
}

TEST(addresses_and_values)
{
    CHECK_LIMITS({try_settings, "/blur/grain", "*", "=0", 4, "4 of * and {}"},
                 {try_settings, "/blur/{grain", ",x", "}=0", 16, "16 commas"},
                 {try_settings, "/blur/grai[", "n", "]=0", 256 - 12, "limited to 256 bytes"},
                 {try_settings, "/word=", "é", "", 256, "limited to 256 characters"},
                 {try_settings, "/text/font=", "a", "", KB, "limit of 1024 bytes"},
                 {try_settings, "/words=", "@,", "", 100000, "limit of 100000 entries"},
                 {try_settings, "/tempo/quantize=4", "\n/word=@", "", 4096, "limit of 4096"},
                 {try_settings, "/tempo/quantize=4", "\n/patch/load=neon", "", 64, "limit of 64"});
}

TEST(word_lists)
{
    CHECK_LIMITS({try_words, "", "word @\n", "", 100000, "list.txt:100001: the list is over"},
                 {try_words, "a", "\n", "", 8 * MB - 1, "limit of 8192 KB"},
                 {try_words, "a |hold=1", " ", "s", KB - 10, "list.txt:1: the text is over"});
    g_autofree char *bars = g_strnfill(4 * (size_t)MB, '|');
    assert_false(try_words(bars, NULL));
}

TEST(patches)
{
    CHECK_LIMITS({try_patch, "{}", " ", "", 8 * MB - 2, "limit of 8192 KB"},
                 {try_patch, "{", "\"~@\":0,", "}", 10000, "limited to 10000 keys"},
                 {try_patch, "{\"a\":[", "0,", "]}", 500000 - 3, "limit of 500000"},
                 {try_patch, "{\"a\":{", "\"k@\":0,", "}}", 200000, NULL},
                 {try_patch, "{\"blur\":{\"palettes\":{", "\"p@\":{\"grain\":0},", "}}}", 256,
                  "up to 256 palettes"});
}

TEST(scripts)
{
    CHECK_LIMITS({try_script, "", "\n", "", 32 * MB, NULL},
                 {try_script, "", "{\"at\": @, \"address\": \"/word\", \"args\": [\"a\"]}\n", "",
                  200000, NULL});
}

TEST(looks)
{
    CHECK_LIMITS({try_shader, "", "x", "", MB, "limit of 1024 KB"},
                 {try_shader, "", "x\n", "", 50000, "limit of 50000 lines"},
                 {try_shader, "", "uniform float u@;\n", "", 1024 - LOOK_STANDARD_PARAMS,
                  "limited to 1024 parameters"},
                 {try_shader, "uniform vec2 u = vec2(1,", " ", "1);", MB - 100, NULL},
                 {try_includes, "", "x", "", 16, "limit of 16"},
                 {try_manifest, "{\"passes\":[", "{\"shader\":\"a.frag\",\"name\":\"p@\"},", "]}",
                  64, "limited to 64 passes"},
                 {try_manifest, "{\"passes\":[{\"shader\":\"a.frag\"}],\"palettes\":{",
                  "\"p@\":{\"level\":1},", "}}", 256, "limited to 256 palettes"});
}

TEST(foreign_shaders)
{
    CHECK_LIMITS({try_isf, "/*{", " ", "}*/", 256 * KB - 2, "limit of 256 KB"},
                 {try_isf, "/*{\"INPUTS\":[", "{\"NAME\":\"u@\",\"TYPE\":\"float\"},", "]}*/", 256,
                  "256 inputs"},
                 {try_isf, "/*{\"PASSES\":[", "{\"TARGET\":\"t@\"},", "]}*/", 62, "62 passes"},
                 {try_isf, "/*{\"PASSES\":[{\"TARGET\":\"t\",\"WIDTH\":\"", "-", "1\"}]}*/", 31,
                  "limit of 32"},
                 {try_isf, "/*{\"PASSES\":[{\"TARGET\":\"t\",\"WIDTH\":\"11", "+1", "\"}]}*/", 511,
                  "limit of 1024 bytes"});
}

int main(void)
{
    setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_CAP, MEMORY_CAP});
    setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS_CAP, SECONDS_CAP});
    const struct CMUnitTest tests[] = {
        IN_FOLDER(packets),
        IN_FOLDER(packets_that_read_or_ask_for_much),
        IN_FOLDER(addresses_and_values),
        IN_FOLDER(word_lists),
        IN_FOLDER(patches),
        IN_FOLDER(scripts),
        IN_FOLDER(looks),
        IN_FOLDER(foreign_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
