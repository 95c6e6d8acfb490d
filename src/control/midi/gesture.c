#include "control/midi/gesture.h"

#include "param/registry.h"

#include <math.h>
#include <string.h>

enum { TOP_7_BIT = 127, TOP_14_BIT = 16383, CHANNELS = 16, SIXTEENTHS_PER_BEAT = 4 };

enum {
    NOTE_OFF = 0x80,
    NOTE_ON = 0x90,
    CONTROL_CHANGE = 0xb0,
    PROGRAM_CHANGE = 0xc0,
    PITCH_BEND = 0xe0,
    SYSTEM = 0xf0,
    SONG_POSITION = 0xf2,
    FIRST_MODE_CONTROL = 120, // "all notes off" and its like, which no hand moves
};

// The messages that mean something here, by osmid's names.
static const struct {
    const char *name;
    int status;
    unsigned arguments;
    const char *transport;
} MESSAGES[] = {
    {"note_off", NOTE_OFF, 2, NULL},
    {"note_on", NOTE_ON, 2, NULL},
    {"control_change", CONTROL_CHANGE, 2, NULL},
    {"program_change", PROGRAM_CHANGE, 1, NULL},
    {"pitch_bend", PITCH_BEND, 1, NULL},
    {"song_position", SONG_POSITION, 2, "/tempo/position"},
    {"clock", 0xf8, 0, "/tempo/clock"},
    {"start", 0xfa, 0, "/tempo/start"},
    {"continue", 0xfb, 0, "/tempo/continue"},
    {"stop", 0xfc, 0, "/tempo/stop"},
};

typedef struct {
    int status, first, second;
} Midi;

// Takes `name`, which came from the wire, and keeps a form that is fit to show and to save.
static void set_source(Gesture *gesture, char *name)
{
    gesture->source = g_utf8_make_valid(name, (gssize)MIN(strlen(name), ADDRESS_LIMIT));
    g_free(name);
}

static void set_control(Gesture *gesture, GestureKind kind, char *name, int value, int top)
{
    set_source(gesture, name);
    gesture->kind = kind;
    gesture->count = 1;
    gesture->numbers[0] = value;
    gesture->top = top;
}

static int fourteen_bits(Midi midi)
{
    return midi.second << 7 | midi.first;
}

static void read_message(const char *device, Midi midi, Gesture *gesture)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MESSAGES); i++) {
        if (MESSAGES[i].transport && MESSAGES[i].status == midi.status) {
            gesture->kind = GESTURE_TRANSPORT;
            gesture->transport = MESSAGES[i].transport;
            set_source(gesture, g_strdup(device));
        }
    }
    int type = midi.status & SYSTEM;
    g_autofree char *channel = g_strdup_printf("%.200s ch %d", device, midi.status % CHANNELS + 1);
    if (type == NOTE_ON || type == NOTE_OFF)
        set_control(gesture, GESTURE_NOTE, g_strdup_printf("%s note %d", channel, midi.first),
                    type == NOTE_ON ? midi.second : 0, TOP_7_BIT);
    else if (type == CONTROL_CHANGE && midi.first < FIRST_MODE_CONTROL)
        set_control(gesture, GESTURE_POSITION, g_strdup_printf("%s cc %d", channel, midi.first),
                    midi.second, TOP_7_BIT);
    else if (type == PROGRAM_CHANGE)
        set_control(gesture, GESTURE_HIT, g_strdup_printf("%s program %d", channel, midi.first), 1,
                    1);
    else if (type == PITCH_BEND)
        set_control(gesture, GESTURE_POSITION, g_strdup_printf("%s bend", channel),
                    fourteen_bits(midi), TOP_14_BIT);
    else if (midi.status == SONG_POSITION)
        gesture->numbers[gesture->count++] = (double)fourteen_bits(midi) / SIXTEENTHS_PER_BEAT;
}

static int whole_at(const Command *command, unsigned index, int top)
{
    if (index >= command->args->len)
        return 0;
    return (int)fmin(fmax(command_arg(command, index)->number, 0), top);
}

static void read_osc_midi(const Command *command, Gesture *gesture)
{
    unsigned at = command->args->len - 4;
    int port = whole_at(command, at, G_MAXUINT8);
    const char *name = command->address;
    if (g_str_has_prefix(name, MIDI_PORT_PREFIX))
        name += strlen(MIDI_PORT_PREFIX);
    g_autofree char *device = port ? g_strdup_printf("%s port %d", name, port) : g_strdup(name);
    read_message(device,
                 (Midi){whole_at(command, at + 1, G_MAXUINT8), whole_at(command, at + 2, TOP_7_BIT),
                        whole_at(command, at + 3, TOP_7_BIT)},
                 gesture);
}

// Cuts a last part that is a number off `path`.
static bool cut_number(char *path, guint64 *number)
{
    char *slash = strrchr(path, '/');
    if (!slash || !g_ascii_string_to_unsigned(slash + 1, 10, 0, G_MAXINT, number, NULL))
        return false;
    *slash = '\0';
    return true;
}

// `path` is PORT/ID/CHANNEL/MESSAGE, or PORT/ID/MESSAGE. The ID changes at a replug, so it is no
// part of a control's name.
static bool read_osmid(char *path, const Command *command, Gesture *gesture)
{
    char *message = strrchr(path, '/');
    if (!message)
        return false;
    *message++ = '\0';
    guint64 last = 0;
    guint64 before = 0;
    if (!cut_number(path, &last))
        return false;
    bool has_channel = cut_number(path, &before) && last >= 1 && last <= CHANNELS;

    for (size_t i = 0; i < G_N_ELEMENTS(MESSAGES); i++) {
        if (strcmp(message, MESSAGES[i].name) != 0)
            continue;
        Midi midi = {MESSAGES[i].status, whole_at(command, 0, TOP_7_BIT),
                     whole_at(command, 1, TOP_7_BIT)};
        if (midi.status == PITCH_BEND) {
            int bend = whole_at(command, 0, TOP_14_BIT);
            midi = (Midi){PITCH_BEND, bend & TOP_7_BIT, bend >> 7};
        }
        if (midi.status < SYSTEM && (!has_channel || command->args->len != MESSAGES[i].arguments))
            return false;
        midi.status += midi.status < SYSTEM ? (int)last - 1 : 0;
        read_message(path, midi, gesture);
        return true;
    }
    return false;
}

bool gesture_read_midi(const Command *command, Gesture *gesture)
{
    *gesture = (Gesture){.is_midi = true};
    if (command->is_midi) {
        read_osc_midi(command, gesture);
        return true;
    }
    if (!g_str_has_prefix(command->address, "/midi/"))
        return false;
    g_autofree char *path = g_strdup(command->address + strlen("/midi/"));
    return read_osmid(path, command, gesture);
}

// What a sender says with no hand on a control. A bare number is a TouchOSC page.
static bool is_chatter(const Command *command)
{
    static const char *const ENDINGS[] = {"z",     "touch", "ping",      "accxyz",
                                          "clock", "tick",  "heartbeat", NULL};
    const char *address = command->address;
    bool is_page = command->args->len == 0 && !address[1 + strspn(address + 1, "0123456789")];
    return is_page || g_strv_contains(ENDINGS, strrchr(address, '/') + 1);
}

// Under /midi are also osmid's other messages, such as aftertouch and active sensing.
static bool is_osmid_chatter(const char *address)
{
    static const char *const ENDINGS[] = {"channel_pressure",
                                          "poly_pressure",
                                          "polyphonic_key_pressure",
                                          "active_sensing",
                                          "sysex",
                                          "mtc",
                                          "syscommon_undefined",
                                          "sysrt_undefined",
                                          "song_select",
                                          "tune_request",
                                          "raw",
                                          "unknown_message",
                                          NULL};
    return g_str_has_prefix(address, "/midi/") &&
           g_strv_contains(ENDINGS, strrchr(address, '/') + 1);
}

// How many arguments say which control it is: all up to the last text or integer, except that a
// last number is always its position.
static unsigned count_naming(const Command *command)
{
    unsigned naming = 0;
    for (unsigned i = 0; i < command->args->len; i++) {
        const Arg *arg = command_arg(command, i);
        if (arg->text || (arg->is_whole && i + 1 < command->args->len))
            naming = i + 1;
    }
    return naming;
}

static double top_for(const Arg *arg)
{
    if (arg->number > TOP_7_BIT)
        return TOP_14_BIT;
    return arg->is_whole || arg->number > 1.5 ? TOP_7_BIT : 1;
}

void gesture_read_foreign(const Command *command, Gesture *gesture)
{
    *gesture = (Gesture){.is_midi = g_str_has_prefix(command->address, "/midi/"), .top = 1};
    unsigned naming = count_naming(command);
    unsigned count = command->args->len - naming;
    if (command->address[0] != '/' || is_chatter(command) || is_osmid_chatter(command->address) ||
        count > G_N_ELEMENTS(gesture->numbers))
        return;
    for (unsigned i = 0; i < count; i++) {
        const Arg *arg = command_arg(command, naming + i);
        if (!isfinite(arg->number))
            return;
        gesture->numbers[i] = arg->number;
        gesture->top = fmax(gesture->top, top_for(arg));
    }
    if (count == 0)
        gesture->numbers[0] = 1;
    gesture->count = MAX((int)count, 1);
    gesture->kind = count ? GESTURE_POSITION : GESTURE_HIT;

    GString *name = g_string_new(command->address);
    for (unsigned i = 0; i < naming; i++) {
        const Arg *arg = command_arg(command, i);
        if (arg->text)
            g_string_append_printf(name, " %s", arg->text);
        else
            g_string_append_printf(name, " %.0f", arg->number);
    }
    set_source(gesture, g_string_free(name, false));
}

void gesture_clear(Gesture *gesture)
{
    g_clear_pointer(&gesture->source, g_free);
}

bool gesture_is_release(const Gesture *gesture)
{
    for (int i = 0; i < gesture->count; i++) {
        if (gesture->numbers[i] > 0)
            return false;
    }
    return true;
}
