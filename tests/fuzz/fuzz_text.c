// What people type and save: --set with its patterns, patches, scripts and lists of words.
#include "rig.h"

#include "base/file.h"
#include "look/entry.h"
#include "show/dispatch.h"
#include "show/patch_json.h"
#include "show/script.h"

// One ADDRESS=VALUE a line.
static bool run_setting(GBytes *input)
{
    g_autofree char *text = input_text(input);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 8);
    g_autoptr(Rig) rig = rig_new();
    bool ok = true;
    for (char **line = lines; *line; line++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Command) command = dispatch_parse(rig->show, *line, &error);
        require(!command != !error, "%s gives both or neither", *line);
        ok &= command && rig_play(rig, command);
        g_autoptr(GPtrArray) answers = commands_new();
        if (command && dispatch_query(rig->show, command->address, answers, NULL))
            require(answers->len > 0, "%s has no answer", command->address);
    }
    rig_check(rig);
    return ok;
}

static void seed_setting(GPtrArray *seeds)
{
    seed_text(seeds, "look=chroma\n/chroma/warm=#ff3bd4\n/pointer=[0.2, 0.8]\n/cycle/on=off");
    seed_text(seeds, "/words=a, b | hold=2s\n/blur/hold_scale=1,2,3\n/word/next\n/word=Größe");
    seed_text(seeds, "/{blur,chroma}/gr?in=0.1\n/norm//[a-m]*=0.5\n/*/[!a-r]*=1\n/reset=/blur/w*");
    seed_text(seeds, "/mod/1/target=/blur/grain\n/mod/1/depth=1\n/tempo/bpm=1e2\n/blur/palette=2");
}

const Target FUZZ_SETTING = {"setting", run_setting, seed_setting};

static void check_printing(const Json *json)
{
    g_autofree char *text = json_print(json->root);
    GError *error = NULL;
    g_autoptr(Json) again = json_parse(text, "printed", 1, &error);
    require(again, "%s, in %s", error->message, text);
    g_autofree char *text_again = json_print(again->root);
    require(g_str_equal(text, text_again), "%s came back as %s", text, text_again);
}

static bool run_patch(GBytes *input)
{
    input_save(input, "patch.json");
    g_autoptr(GError) error = NULL;
    g_autoptr(Json) json = json_read("patch.json", PATCH_FILE_LIMIT, &error);
    if (!json) {
        require_located(error);
        return false;
    }
    check_printing(json);
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(Patch) patch = patch_from_json(rig->show, json, &error);
    if (!patch) {
        require_located(error);
        return false;
    }
    patch_apply(rig->show, patch, NULL, show_moment(rig->show), 0.2);
    show_settle(rig->show, show_moment(rig->show));
    rig_check(rig);

    // A save keeps the keys that were not understood, and must still open.
    g_autoptr(Patch) saved = patch_capture(rig->show, patch->unknown);
    g_autofree char *text = patch_to_text(saved);
    g_autoptr(Json) saved_json = json_parse(text, "saved", 1, &error);
    g_autoptr(Patch) read = saved_json ? patch_from_json(rig->show, saved_json, &error) : NULL;
    require(read, "%s, in %s", error->message, text);
    return true;
}

static void seed_patch(GPtrArray *seeds)
{
    seed_text(seeds, "\uFEFF{ // saved on Windows\r\n\"Version\": 1, /* and */ \"word\": "
                     "\"\\u00e9\\n\", \"word/cue\": \"b\", \"gone\": {\"a\": [null, true]},\r\n}");
    seed_text(seeds, "{\"look\": \"chroma\", \"chroma\": {\"palette\": \"mine\", \"palettes\": "
                     "{\"mine\": {\"warm\": \"#f80\", \"grain\": 0.1, \"face\": {\"size\": 0.3}}},"
                     " \"palette_cycle\": [\"mine\"]}}");
    seed_text(seeds, "{\"words\": [\"a | hold=1b\", 303], \"cycle\": {\"on\": true, \"beats\": 1},"
                     " \"mod\": {\"1\": {\"target\": \"/blur/grain\", \"depth\": 0.5}}, "
                     "\"blur\": {\"hold_scale\": [1, 2], \"palette\": \"jade\"}}");
}

const Target FUZZ_PATCH = {"patch", run_patch, seed_patch};

static bool run_script(GBytes *input)
{
    input_save(input, "script.jsonl");
    g_autoptr(GError) error = NULL;
    g_autofree char *text = file_read_text("script.jsonl", G_MAXINT, &error);
    g_autoptr(GArray) cues = text ? script_parse(text, "script.jsonl", &error) : NULL;
    if (!cues) {
        require_located(error);
        return false;
    }
    g_autoptr(Rig) rig = rig_new();
    for (unsigned i = 0; i < cues->len; i++) {
        const Cue *cue = &g_array_index(cues, Cue, i);
        require(cue->at >= 0 && cue->at <= G_MAXDOUBLE, "a cue at %g", cue->at);
        require(i == 0 || cue[-1].at < cue->at ||
                    (cue[-1].at == cue->at && cue[-1].line < cue->line),
                "line %d is out of order", cue->line);
        rig_play(rig, cue->command);
    }
    rig_check(rig);
    return true;
}

static void seed_script(GPtrArray *seeds)
{
    seed_files(seeds, "examples", ".jsonl");
    seed_text(seeds, "// a note\r\n\r\n{\"AT\": 1e1, \"address\": \"/cycle/on\", \"args\": true}\n"
                     "{\"at\": 0, \"address\": \"/pointer\", \"args\": [0.5, \"1\"],}");
}

const Target FUZZ_SCRIPT = {"script", run_script, seed_script};

static bool run_words(GBytes *input)
{
    input_save(input, "words.txt");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = entries_read("words.txt", &error);
    if (!entries) {
        require_located(error);
        return false;
    }
    g_autoptr(Command) command = command_new("/words");
    for (unsigned i = 0; i < entries->len; i++) {
        const char *line = entries->pdata[i];
        g_auto(Entry) entry = {0};
        require(*line && !strpbrk(line, "\r\n") && entry_parse(line, &entry, NULL), "%s", line);
        require(g_str_has_prefix(line, entry.text) && g_utf8_validate(entry.text, -1, NULL) &&
                    g_utf8_strlen(entry.text, -1) <= WORD_LIMIT,
                "%s gave %s", line, entry.text);
        require(entry.hold == 0 || (entry.hold >= 0.01 && entry.hold <= 3600), "%s", line);
        command_add_text(command, line);
    }
    g_autoptr(Rig) rig = rig_new();
    require(rig_play(rig, command), "/words refuses a list that was read without complaint");
    g_autoptr(Command) next = command_new("/word/next");
    for (unsigned i = 0; i < MIN(entries->len, 4); i++)
        rig_play(rig, next);
    rig_check(rig);
    return true;
}

static void seed_words(GPtrArray *seeds)
{
    seed_files(seeds, "examples", ".txt");
    seed_text(seeds, "\uFEFFboom | palette=jade hold=1,5s\r\n\r\n\u00a0A | B \n東京|HOLD: 2 bars");
}

const Target FUZZ_WORDS = {"words", run_words, seed_words};
