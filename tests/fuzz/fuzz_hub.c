// What reaches the show through the hub's surfaces: MIDI with its bindings, and the venue.
#include "rig.h"

#include "control/midi/bindings.h"
#include "control/midi/gesture.h"
#include "control/osc_wire.h"
#include "param/coerce.h"

#include <glib/gstdio.h>

static const char VENUE[] = "halation/venue.json";
static const char ASIDE[] = "halation/venue.json.damaged";

// Through the bindings alone, which need no open hub. Takes the command.
static void submit(Rig *rig, Command *made)
{
    g_autoptr(Command) command = made;
    g_autoptr(GPtrArray) instead = commands_new();
    if (!BINDINGS.intercept(rig->hub->surfaces[SURFACE_BINDINGS], NULL, command, instead))
        rig_play(rig, command);
    for (unsigned i = 0; i < instead->len; i++)
        rig_play(rig, instead->pdata[i]);
}

static void submit_packet(Rig *rig, const uint8_t *packet, size_t size)
{
    g_autoptr(GArray) batches = osc_decode(packet, size, NULL);
    if (batches->len > 0)
        submit(rig, command_ref(g_array_index(batches, Batch, 0).commands->pdata[0]));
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
    g_autoptr(Rig) rig = rig_new();
    rig_add_hub(rig);
    const GPtrArray *params = rig->show->registry->params;
    size_t left = 0;
    const uint8_t *record = g_bytes_get_data(input, &left);
    while (left >= 3) {
        size_t size = 3;
        if (record[0] >= 0x80) {
            submit(rig, midi_command(record));
        } else if (record[0] == 0) {
            const Param *param = params->pdata[(record[1] << 8 | record[2]) % params->len];
            submit(rig, command_new_text("/learn", param->spec.address));
        } else {
            size = MIN(1U + record[0], left);
            submit_packet(rig, record + 1, size - 1);
        }
        record += size;
        left -= size;
    }
    rig_check(rig);
    g_autoptr(Command) forget_first = command_new_number("/bindings/remove", 1);
    return rig_play(rig, forget_first);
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
    submit(rig, midi_command((uint8_t[]){0xb0, 7, 100}));
    submit(rig, command_new_text("/learn", "/master/level"));
    submit(rig, midi_command((uint8_t[]){0xb0, 8, 100}));
    if (json && cJSON_GetNumberValue(cJSON_GetObjectItem(json->root, "version")) > 1) {
        rig_free(rig);
        require(*complaint && holds(VENUE, input), "a newer venue is not left as it is");
        return false;
    }
    check_restart(rig);
    require(json || holds(ASIDE, input), "a damaged venue is lost");
    return !*complaint;
}

static void seed_venue(GPtrArray *seeds)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(cJSON) venue = cJSON_Parse("{\"version\": 1, \"settings\": {}}");
    FOR_EACH_PARAM (param, rig->show->registry->params) {
        if (param->spec.flags & PARAM_VENUE)
            cJSON_AddItemToObject(venue->child->next, param->spec.address,
                                  coerce_to_json(param, &param->value));
    }
    g_autofree char *settings = json_print(venue);
    seed_text(seeds, settings);
    seed_text(seeds, "{\"version\": 1, \"midi_ports\": \"none\", \"bindings\": [{\"id\": 1, "
                     "\"source\": \"pad ch 1 cc 7\", \"target\": \"/blur/grain\", \"range\": [0, "
                     "0.5], \"takeover\": false, \"momentary\": true, \"top\": 127}, {\"id\": 2, "
                     "\"source\": \"/pad\", \"target\": \"/word\", \"args\": [\"drop\"]}]}");
    seed_text(seeds, "{\"version\": 1, \"devices\": [{\"label\": \"iPad\", "
                     "\"token_sha256\": \"00ff\"}]}");
}

const Target FUZZ_VENUE = {"venue", run_venue, seed_venue};
