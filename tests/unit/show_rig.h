// A show with the shipped looks, played by commands and watched through its frames.
#pragma once

#include "unit.h"

#include "show/dispatch.h"
#include "show/patch_json.h"
#include "show/schedule.h"

#include <glib/gstdio.h>
#include <math.h>

#define assert_near(value, wanted, tolerance)                                                      \
    do {                                                                                           \
        double value_ = (value);                                                                   \
        if (!(fabs(value_ - (wanted)) <= (tolerance)))                                             \
            fail_msg("%s is %.6f, not %.6f", #value, value_, (double)(wanted));                    \
    } while (0)

#define EXACT 1e-5 // for what has been through a float
#define MS 0.001   // the step of the searches below

typedef Show Rig;

// A look with no palettes, and one of each kind of uniform.
static const char PROBE[] = "uniform float level = 0.5; // [0, 2] A number\n"
                            "uniform vec3 tint = vec3(0.5, 0.25, 0.25); // color A colour\n"
                            "uniform float spin_rate = 1.0; // [0, 4] A rate\n"
                            "uniform float spin_phase;\n"
                            "void main() { frag_color = vec4(tint * level, spin_phase); }\n";

static inline void install(Rig *rig, const char *path, bool ready)
{
    const char *roots[] = {HALATION_DATA_DIR "/shaders", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = look_load(path, roots, NULL, &error);
    if (!look || !show_install_look(rig, look, ready, &error))
        fail_msg("%s", error->message);
}

static inline void install_shipped(Rig *rig, const char *name, bool ready)
{
    g_autofree char *path = g_build_filename(HALATION_DATA_DIR, "shaders", name, "look.json", NULL);
    install(rig, path, ready);
}

static inline void install_probe(Rig *rig, const char *source)
{
    g_autofree char *folder = g_dir_make_tmp("halation-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "probe.frag", NULL);
    assert_true(g_file_set_contents_full(path, source, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    install(rig, path, true);
    g_remove(path);
    g_rmdir(folder);
}

// `line` is an address and its arguments, quoted as for a shell.
static inline Command *parse_command(const char *line)
{
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    Command *command = command_new(words[0]);
    for (char **word = words + 1; *word; word++) {
        char *end = NULL;
        double number = g_ascii_strtod(*word, &end);
        if (**word && !*end)
            command_add_number(command, number);
        else
            command_add_text(command, *word);
    }
    return command;
}

// Commands, with ";" between them.
static inline void play(Rig *rig, const char *commands)
{
    g_auto(GStrv) lines = g_strsplit(commands, ";", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(Command) command = parse_command(*line);
        g_autoptr(GError) error = NULL;
        if (!dispatch_command(rig, command, &error))
            fail_msg("%s", error->message);
    }
}

static inline void play_at(Rig *rig, double time, const char *commands)
{
    assert_true(time >= rig->now);
    schedule_advance(rig, time);
    play(rig, commands);
}

static inline bool is_refused(Rig *rig, const char *line)
{
    g_autoptr(Command) command = parse_command(line);
    return !dispatch_command(rig, command, NULL);
}

static inline const Param *stored(const Rig *rig, const char *address)
{
    const Param *param = registry_find(rig->registry, address);
    assert_non_null(param);
    return param;
}

static inline void load_scene(void *owner, const Event *event)
{
    Rig *rig = owner;
    g_autoptr(GError) error = NULL;
    g_autoptr(Json) json = json_parse(event->value->text, "scene", 1, &error);
    g_autoptr(Patch) patch = json ? patch_from_json(rig, json, &error) : NULL;
    if (!patch)
        fail_msg("%s", error->message);
    double fade = tempo_seconds(&rig->tempo, param_number(stored(rig, "/scene/fade")));
    patch_apply(rig, patch, NULL, event->at, fade);
}

// With no look yet. /scene is /patch/load for a patch given as text, since a show reads no files.
static inline Rig *rig_new_empty(void)
{
    static const ParamSpec SCENE[] = {
        {.address = "", PARAM_TEXT, PARAM_ACTION | PARAM_ON_BEAT, .act = load_scene},
        {.address = "/fade", PARAM_FLOAT, PARAM_FIXED, .max = 128},
    };
    Rig *rig = show_new(report_new());
    dispatch_init(rig);
    registry_declare_table(rig->registry, "/scene", SCENE, G_N_ELEMENTS(SCENE), rig, NULL);
    return rig;
}

// Started at time 0 and 120 beats a minute, after the commands in `setup`.
static inline Rig *rig_new(const char *setup)
{
    Rig *rig = rig_new_empty();
    install_shipped(rig, "blur", true);
    install_shipped(rig, "chroma", true);
    install_probe(rig, PROBE);
    play(rig, setup);
    show_start(rig);
    return rig;
}

static inline void rig_free(Rig *rig)
{
    Report *report = rig->report;
    show_free(rig);
    report_free(report);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

static inline Frame frame_at(Rig *rig, double time)
{
    assert_true(time >= rig->now);
    schedule_advance(rig, time);
    return show_evaluate(rig);
}

// A frame with nothing to free. The strings are interned, so == compares them.
typedef struct {
    const char *look, *word; // those that there is more of
    const char *from, *to;
    bool is_crossfading;
    double mix, level;
    Inputs inputs;
} View;

static inline View view_at(Rig *rig, double time)
{
    g_auto(Frame) frame = frame_at(rig, time);
    const Scene *seen = frame.leaving && frame.mix < 0.5 ? frame.leaving : frame.scene;
    return (View){
        .look = g_intern_string(seen->look->name),
        .word = g_intern_string(seen->inputs.word_blend < 0.5 ? seen->from.text : seen->to.text),
        .from = g_intern_string(frame.scene->from.text),
        .to = g_intern_string(frame.scene->to.text),
        .is_crossfading = frame.leaving != NULL,
        .mix = frame.mix,
        .level = frame.level,
        .inputs = frame.scene->inputs,
    };
}

// What a shader is given for a parameter of the front look, such as "grain".
typedef struct {
    float value[4], phase[4];
} Given;

static inline Given given_at(Rig *rig, double time, const char *name)
{
    g_auto(Frame) frame = frame_at(rig, time);
    int index = look_find_param(frame.scene->look, name);
    assert_true(index >= 0);
    Given given;
    memcpy(given.value, frame.scene->params[index].value, sizeof given.value);
    memcpy(given.phase, frame.scene->params[index].phase, sizeof given.phase);
    return given;
}

static inline double number_at(Rig *rig, double time, const char *name)
{
    return given_at(rig, time, name).value[0];
}

// Runs until there is more of another word or look than of this one, and says when that was.
static inline double next_swap(Rig *rig)
{
    View first = view_at(rig, rig->now);
    for (int step = 0; step < 20000; step++) {
        View view = view_at(rig, rig->now + MS);
        if (view.word != first.word || view.look != first.look)
            return rig->now - MS / 2;
    }
    return INFINITY;
}

// Runs until disperse has risen and begun to fall, and says when it peaked.
static inline double next_peak(Rig *rig)
{
    double last = view_at(rig, rig->now).inputs.disperse;
    bool has_risen = false;
    for (int step = 0; step < 20000; step++) {
        double disperse = view_at(rig, rig->now + MS).inputs.disperse;
        if (has_risen && disperse < last)
            return rig->now - MS;
        has_risen |= disperse > last;
        last = disperse;
    }
    return INFINITY;
}

static inline const char *text_of(const Rig *rig, const char *address)
{
    return param_text(stored(rig, address));
}
