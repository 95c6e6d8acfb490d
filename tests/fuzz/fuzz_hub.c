// What reaches the show through the hub's surfaces: MIDI with its bindings, and the venue.
#include "rig.h"

#include "control/midi/gesture.h"
#include "control/osc_inbox.h"
#include "control/osc_wire.h"

#include <glib/gstdio.h>

static const char VENUE[] = "halation/venue.json";
static const char ASIDE[] = "halation/venue.json.damaged";

// Takes the command.
static void submit(Rig *rig, Peer *peer, Command *command)
{
    g_autoptr(GPtrArray) commands = commands_new();
    g_ptr_array_add(commands, command);
    hub_submit(rig->hub, peer, commands, NULL);
}

static Command *midi_command(const uint8_t bytes[3])
{
    Command *command = command_new_number(MIDI_PORT_PREFIX "pad", 0);
    for (int i = 0; i < 3; i++)
        command_add_number(command, bytes[i]);
    command->is_midi = true;
    return command;
}

static GPtrArray *bindings_of(const Rig *rig)
{
    return g_ptr_array_ref(registry_find(rig->show->registry, "/status/bindings")->value.texts);
}

// Ends the rig. The next one must find the same bindings.
static void check_restart(Rig *rig)
{
    rig_check(rig);
    g_autoptr(GPtrArray) before = bindings_of(rig);
    rig_free(rig);
    g_autoptr(Rig) next = rig_new();
    rig_open(next);
    g_autoptr(GPtrArray) after = bindings_of(next);
    require(before->len == after->len, "%u bindings became %u", before->len, after->len);
    for (unsigned i = 0; i < before->len; i++)
        require(g_str_equal(before->pdata[i], after->pdata[i]), "%s came back as %s",
                (char *)before->pdata[i], (char *)after->pdata[i]);
}

// Each record opens with a MIDI status byte, and has two bytes more; or with 0, and two bytes that
// choose an address to learn; or with the size of an OSC packet.
static bool run_midi(GBytes *input)
{
    g_remove(VENUE);
    Rig *rig = rig_new();
    rig_open(rig);
    Peer peer = {.name = "a controller"};
    hub_join(rig->hub, &peer);
    const GPtrArray *params = rig->show->registry->params;
    size_t left = 0;
    const uint8_t *record = g_bytes_get_data(input, &left);
    while (left >= 3) {
        size_t size = 3;
        if (record[0] >= 0x80) {
            submit(rig, &peer, midi_command(record));
        } else if (record[0] == 0) {
            const Param *param = params->pdata[(record[1] << 8 | record[2]) % params->len];
            submit(rig, &peer, command_new_text("/learn", param->spec.address));
        } else {
            size = MIN(1U + record[0], left);
            osc_receive(rig->hub, &peer, record + 1, size - 1);
        }
        record += size;
        left -= size;
    }
    hub_leave(rig->hub, &peer);
    g_autoptr(GPtrArray) bindings = bindings_of(rig);
    check_restart(rig);
    return bindings->len > 0;
}

// Takes the command.
static void add_packet(GByteArray *records, Command *made)
{
    g_autoptr(Command) command = made;
    g_autoptr(GBytes) packet = osc_encode(command);
    uint8_t size = g_bytes_get_size(packet);
    g_byte_array_append(g_byte_array_append(records, &size, 1), g_bytes_get_data(packet, NULL),
                        size);
}

static void seed_midi(GPtrArray *seeds)
{
    static const char *const TARGETS_TO_LEARN[] = {"/blur/grain", "/word/next", "/look",
                                                   "/master/blackout", "/chroma/warm"};
    static const char *const CONTROLS[] = {"/midi/pad/0/1/pitch_bend", "/1/fader1"};
    static const uint8_t PLAYING[] = {0xb0, 7, 64,   0xb0, 7,    0,    0x91, 60,   99,   0x81, 60,
                                      0,    0, 0,    40,   0xc2, 5,    0,    0xe0, 0,    64,   0xfa,
                                      0,    0, 0xf8, 0,    0,    0xf8, 0,    0,    0xfc, 0,    0};
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS_TO_LEARN); i++) {
        GByteArray *records = g_byte_array_new();
        add_packet(records, command_new_text("/learn", TARGETS_TO_LEARN[i]));
        g_byte_array_append(records, PLAYING, sizeof PLAYING);
        Command *range = command_new_number("/bindings/range", 1);
        command_add_number(range, 0.8);
        command_add_number(range, 0.1);
        add_packet(records, range);
        g_byte_array_append(records, PLAYING, 6);
        add_packet(records, command_new_text("/learn", TARGETS_TO_LEARN[i]));
        add_packet(records, command_new_number(CONTROLS[i % 2], 1));
        add_packet(records, command_new_number(CONTROLS[i % 2], 0));
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(records));
    }
}

const Target FUZZ_MIDI = {"midi", run_midi, seed_midi};

static bool holds(const char *path, GBytes *bytes)
{
    char *text = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL))
        return false;
    g_autoptr(GBytes) found = g_bytes_new_take(text, size);
    return g_bytes_equal(found, bytes);
}

static bool run_venue(GBytes *input)
{
    g_remove(ASIDE);
    input_save(input, VENUE);
    g_autoptr(Json) json = json_read(VENUE, G_MAXINT, NULL);
    Rig *rig = rig_new();
    rig_open(rig);
    g_autofree char *complaint = report_current(rig->show->report);
    require(json || *complaint, "a damaged venue is passed over in silence");

    // The second binding has the file written.
    Peer peer = {.name = "a controller"};
    hub_join(rig->hub, &peer);
    submit(rig, &peer, midi_command((uint8_t[]){0xb0, 7, 100}));
    submit(rig, &peer, command_new_text("/learn", "/master/level"));
    submit(rig, &peer, midi_command((uint8_t[]){0xb0, 8, 100}));
    hub_leave(rig->hub, &peer);
    check_restart(rig);
    require(json || holds(ASIDE, input), "a damaged venue is lost");
    return !*complaint;
}

static void seed_venue(GPtrArray *seeds)
{
    seed_text(seeds, "{\"version\": 1, \"midi_ports\": \"none\", \"bindings\": [{\"id\": 1, "
                     "\"source\": \"pad ch 1 cc 7\", \"target\": \"/blur/grain\", \"range\": [0, "
                     "0.5], \"takeover\": false, \"momentary\": true, \"top\": 127}, {\"id\": 2, "
                     "\"source\": \"/pad\", \"target\": \"/word\", \"args\": [\"drop\"]}]}");
    seed_text(seeds, "{\"version\": 1, \"devices\": [{\"label\": \"iPad\", "
                     "\"token_sha256\": \"00ff\"}]}");
}

const Target FUZZ_VENUE = {"venue", run_venue, seed_venue};
