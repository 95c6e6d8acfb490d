#include "app/options.h"

#include "app/window/keys.h"
#include "base/report.h"
#include "control/access/network.h"
#include "control/hub.h"
#include "render/gl/target.h"

#include <string.h>

enum { SMALLEST_SIDE = 16, FPS_LIMIT = 1000, SECONDS_LIMIT = 30 * 24 * 3600 };

static const struct {
    const char *name, *operands, *summary;
    unsigned least, most;
} VERBS[] = {
    [VERB_PLAY] = {"play", "[PATCH]", "Play live; the command may be left out", 0, 1},
    [VERB_RENDER] = {"render", "[PATCH] -o OUT", "Draw offline, with no display or socket", 0, 1},
    [VERB_PARAMS] = {"params", "[PATCH]", "List every OSC address", 0, 1},
    [VERB_CHECK] = {"check", "FILE...", "Validate patches, looks, scripts and word lists", 1,
                    G_MAXUINT},
    [VERB_NEW] = {"new", "NAME", "Write a look to edit into the shaders folder", 1, 1},
    [VERB_BENCH] = {"bench", "[PATCH]", "Time the looks on this machine", 0, 1},
    [VERB_INPUTS] = {"inputs", "", "List the audio input devices", 0, 0},
    [VERB_DISPLAYS] = {"displays", "", "List the displays", 0, 0},
    [VERB_LAYOUT] = {"layout", "[PATCH] -o FILE.tosc", "Write a TouchOSC layout for the looks", 0,
                     1},
};

enum {
    PLAY = 1 << VERB_PLAY,
    RENDER = 1 << VERB_RENDER,
    BENCH = 1 << VERB_BENCH,
    LAYOUT = 1 << VERB_LAYOUT,
    SHOWS = PLAY | RENDER | BENCH,
    HAS_STATE = SHOWS | LAYOUT | 1 << VERB_PARAMS,
    ALL = ~0,
};

static void add_entries(GOptionContext *context, Options *o, char **size)
{
    // As file names, which GLib passes on as they are, whatever the locale.
    const GOptionArg TEXT = G_OPTION_ARG_FILENAME;
    const GOptionArg FLAG = G_OPTION_ARG_NONE;
    const GOptionArg NUMBER = G_OPTION_ARG_DOUBLE;
    // clang-format off
    const struct {
        int verbs;
        GOptionEntry entry;
    } rows[] = {
        {RENDER, {"output", 'o', 0, TEXT, &o->output,
                  "x.png, x%04d.png, x.mp4, x.webm, x.gif, x.mov, or - for raw RGBA", "OUT"}},
        {PLAY, {"output", 'o', 0, TEXT, &o->output,
                "Also send the picture to a video file, URL, camera, named pipe or -", "OUT"}},
        {PLAY, {"record", 0, 0, TEXT, &o->record,
                "Log the performance, for render --script to redraw", "FILE"}},
        {LAYOUT, {"output", 'o', 0, TEXT, &o->output, "The file to write", "FILE.tosc"}},
        {LAYOUT, {"phone", 0, 0, FLAG, &o->phone, "For a phone, not a tablet", NULL}},
        {HAS_STATE, {"look", 0, 0, TEXT, &o->look, "Start with this look", "NAME"}},
        {SHOWS, {"words", 0, 0, TEXT, &o->words, "Start with this word list", "FILE"}},
        {HAS_STATE, {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->settings,
                 "Start with this value; may be repeated", "ADDRESS=VALUE"}},
        {SHOWS, {"size", 0, 0, TEXT, size, "Picture size (1280x720)", "WxH"}},
        {SHOWS, {"fps", 0, 0, NUMBER, &o->fps, "Frames a second (60)", "N"}},
        {PLAY | RENDER, {"reduced-motion", 0, 0, FLAG, &o->reduced_motion, "Show a still", NULL}},
        {PLAY | RENDER, {"transparent", 0, 0, FLAG, &o->transparent,
                         "Leave out the wall, and give the picture alpha", NULL}},
        {PLAY, {"port", 0, 0, G_OPTION_ARG_INT, &o->port,
                "Port for OSC over UDP and for the remote (8000); 0 takes a free one", "N"}},
        {PLAY, {"tcp-port", 0, 0, G_OPTION_ARG_INT, &o->tcp_port,
                "Port for OSC over TCP (the next after --port)", "N"}},
        {PLAY, {"reply-port", 0, 0, G_OPTION_ARG_INT, &o->reply_port,
                "Where UDP controllers hear feedback (9000); 0 sends none", "N"}},
        {PLAY, {"lan", 0, 0, FLAG, &o->lan, "Listen to devices that you admit, too", NULL}},
        {PLAY, {"allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->allow,
                "Admit a whole network, with --lan implied; may be repeated", "CIDR"}},
        {PLAY, {"fullscreen", 0, 0, FLAG, &o->fullscreen,
                "Fill the display; --fullscreen=DISPLAY picks one by name or number", NULL}},
        {PLAY, {"headless", 0, 0, FLAG, &o->headless, "Open no window", NULL}},
        {PLAY, {"resume", 0, 0, FLAG, &o->resume, "Carry on from where the last run ended", NULL}},
        {PLAY, {"unsupervised", 0, 0, FLAG, &o->unsupervised,
                "Run as one process, which nothing restarts; for a debugger", NULL}},
        {RENDER, {"at", 0, 0, NUMBER, &o->at, "Time of the first frame (0)", "SECONDS"}},
        {RENDER, {"seconds", 0, 0, NUMBER, &o->seconds, "Length; without it, one frame", "N"}},
        {RENDER, {"loop", 0, 0, FLAG, &o->loop,
                  "A seamless loop: one cycle of the words, or else of --seconds", NULL}},
        {RENDER, {"first-number", 0, 0, G_OPTION_ARG_INT, &o->first_number,
                  "The number of a sequence's first file (0)", "N"}},
        {RENDER, {"script", 0, 0, TEXT, &o->script, "Timed commands, as JSON Lines", "FILE"}},
        {RENDER, {"audio", 0, 0, TEXT, &o->audio, "Sound for the show to hear, and a video to carry", "FILE"}},
        {1 << VERB_NEW, {"from", 0, 0, TEXT, &o->from, "Start from a copy of this look", "LOOK"}},
        {1 << VERB_PARAMS | BENCH, {"json", 0, 0, FLAG, &o->json, "Print JSON", NULL}},
        {ALL, {"shaders", 0, 0, TEXT, &o->shaders, "Your looks (./shaders)", "DIR"}},
        {ALL, {"patches", 0, 0, TEXT, &o->patches, "Your patches (./patches)", "DIR"}},
        {ALL, {"version", 0, 0, FLAG, &o->version, "Print the version", NULL}},
        {ALL, {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->operands, NULL, NULL}},
    };
    // clang-format on
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (rows[i].verbs & 1 << o->verb)
            g_option_context_add_main_entries(context, (GOptionEntry[]){rows[i].entry, {0}}, NULL);
    }
}

static GOptionContext *context_for(Verb verb)
{
    GOptionContext *context = g_option_context_new(VERBS[verb].operands);
    g_autoptr(GString) summary = g_string_new(VERBS[verb].summary);
    if (verb == VERB_PLAY) {
        g_string_assign(
            summary,
            "One huge glowing word, played over OSC.\n\nCommands, each with its own --help:");
        for (size_t i = 0; i < G_N_ELEMENTS(VERBS); i++)
            g_string_append_printf(summary, "\n  %-9s%-22s%s", VERBS[i].name, VERBS[i].operands,
                                   VERBS[i].summary);
        g_autofree char *keys = keys_help();
        g_option_context_set_description(context, keys);
    }
    g_option_context_set_summary(context, summary->str);
    return context;
}

static bool parse_size(const char *text, Size *size, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    gint64 width = 0;
    gint64 height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, SMALLEST_SIDE, PICTURE_SIDE_LIMIT, &width, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, SMALLEST_SIDE, PICTURE_SIDE_LIMIT, &height, NULL))
        return error_set(error, "--size is WxH, such as 1920x1080, with sides from %d to %d",
                         SMALLEST_SIDE, PICTURE_SIDE_LIMIT);
    *size = (Size){(int)width, (int)height};
    return true;
}

static bool check_range(const char *option, double value, int least, int most, GError **error)
{
    return (value >= least && value <= most) ||
           error_set(error, "%s must be from %d to %d", option, least, most);
}

static bool check(const Options *options, GError **error)
{
    unsigned count = g_strv_length(options->operands);
    Verb verb = options->verb;
    if (count < VERBS[verb].least || count > VERBS[verb].most ||
        ((verb == VERB_RENDER || verb == VERB_LAYOUT) && !options->output))
        return error_set(error, "usage: halation %s %s; see halation --help", VERBS[verb].name,
                         VERBS[verb].operands);
    for (char **network = options->allow; network && *network; network++) {
        if (!subnet_parse(*network, &(Subnet){0}, error))
            return false;
    }
    if (options->loop && options->seconds == 0 &&
        (options->script || options->audio || options->at != 0))
        return error_set(error, "with --script, --audio or --at, --loop needs --seconds");
    return check_range("--first-number", options->first_number, 0, G_MAXINT, error) &&
           check_range("--fps", options->fps, 1, FPS_LIMIT, error) &&
           check_range("--port", options->port, 0, G_MAXUINT16, error) &&
           (options->tcp_port == TCP_PORT_NEXT ||
            check_range("--tcp-port", options->tcp_port, 0, G_MAXUINT16, error)) &&
           check_range("--reply-port", options->reply_port, 0, G_MAXUINT16, error) &&
           check_range("--at", options->at, 0, SECONDS_LIMIT, error) &&
           check_range("--seconds", options->seconds, 0, SECONDS_LIMIT, error);
}

// The arguments for GLib: without the command, and without the value of --fullscreen, since an
// optional value would swallow the patch that follows.
static GStrv take_verb(Options *options, char **argv)
{
    char **rest = argv + 1;
    for (size_t i = 0; argv[1] && i < G_N_ELEMENTS(VERBS); i++) {
        if (strcmp(argv[1], VERBS[i].name) == 0) {
            options->verb = i;
            rest++;
        }
    }
    g_autofree char *name = g_strconcat("halation ", rest > argv + 1 ? argv[1] : "[COMMAND]", NULL);
    g_set_prgname(name);
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();
    g_strv_builder_add(args, argv[0]);
    for (; *rest; rest++) {
        bool names_display = g_str_has_prefix(*rest, "--fullscreen=");
        if (names_display) {
            g_free(options->display);
            options->display = g_strdup(strchr(*rest, '=') + 1);
        }
        g_strv_builder_add(args, names_display ? "--fullscreen" : *rest);
    }
    return g_strv_builder_end(args);
}

static void add_setting(Options *options, const char *setting)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    if (options->settings)
        g_strv_builder_addv(settings, (const char **)options->settings);
    g_strv_builder_add(settings, setting);
    g_strfreev(options->settings);
    options->settings = g_strv_builder_end(settings);
}

bool options_parse(Options *options, char **argv, GError **error)
{
    *options = (Options){.size = {1280, 720},
                         .fps = 60,
                         .port = 8000,
                         .tcp_port = TCP_PORT_NEXT,
                         .reply_port = 9000};
    g_auto(GStrv) args = take_verb(options, argv);
    g_autofree char *size = NULL;
    g_autoptr(GOptionContext) context = context_for(options->verb);
    add_entries(context, options, &size);
    if (!g_option_context_parse_strv(context, &args, error))
        return false;
    if (!options->operands)
        options->operands = g_new0(char *, 1);
    if (options->tcp_port == TCP_PORT_NEXT && options->port == 0)
        options->tcp_port = 0;
    if (options->transparent)
        add_setting(options, "/output/transparent=1");
    options->lan |= options->allow != NULL;
    return options->version ||
           ((!size || parse_size(size, &options->size, error)) && check(options, error));
}

void options_clear(Options *options)
{
    char *texts[] = {options->shaders, options->patches, options->look,   options->words,
                     options->display, options->output,  options->script, options->audio,
                     options->from,    options->record};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->operands);
    g_strfreev(options->settings);
    g_strfreev(options->allow);
}

ExitStatus exit_with(ExitStatus status, const GError *error)
{
    report_say("%s", error->message);
    return status;
}
