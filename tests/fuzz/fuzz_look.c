// A look's files: look.json, lists of passes, shader source, uniform lines and includes.
#include "look/glsl.h"
#include "rig.h"

#include <glib/gstdio.h>

// An input is these files, with a form feed between each two.
static const char *const FILES[] = {"probe/a.frag", "probe/b.glsl", "probe/look.json",
                                    "probe/list.json"};

// Returns how many there are.
static size_t save_files(GBytes *input)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    size_t count = 0;
    for (size_t i = 0, at = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_remove(FILES[i]);
        if (at > size)
            continue;
        const char *end = at < size ? memchr(bytes + at, '\f', size - at) : NULL;
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        g_autoptr(GBytes) file = g_bytes_new_from_bytes(input, at, length);
        input_save(file, FILES[count++]);
        at += length + 1;
    }
    return count;
}

static unsigned count_lines(const char *text)
{
    unsigned count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void check_pass(const Look *look, int index)
{
    const Pass *pass = look->passes->pdata[index];
    require(pass->scale >= 0 && pass->scale <= 4, "a pass of size %g", pass->scale);
    require(count_lines(pass->source->fragment->str) == pass->source->places->len,
            "the map of lines is out of step");
    for (unsigned i = 0; i < pass->bindings->len; i++) {
        const Binding *binding = &g_array_index(pass->bindings, Binding, i);
        if (binding->origin == FROM_PASS)
            require(binding->index >= 0 && binding->index < index, "%s", binding->name);
        if (binding->origin == FROM_PARAM || binding->origin == FROM_PHASE)
            require(binding->index >= 0 && binding->index < (int)look->params->len, "%s",
                    binding->name);
    }
    g_autofree char *glsl = source_to_glsl(pass->source, STAGE_VERTEX, false);
    g_autofree char *explained = source_explain(pass->source, "0:3(1): error: no");
    require(g_utf8_validate(glsl, -1, NULL), "%s", glsl);
    require_located(&(GError){.message = explained});
}

static bool run_look(GBytes *input)
{
    const char *path = FILES[save_files(input) > 2 ? 2 : 0];
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = look_load(path, (const char *[]){NULL}, NULL, &error);
    if (!look) {
        require_located(error);
        return false;
    }
    require(look->passes->len >= 1 && look->passes->len <= PASS_LIMIT, "%u", look->passes->len);
    for (unsigned i = 0; i < look->passes->len; i++)
        check_pass(look, (int)i);

    g_autoptr(Rig) rig = rig_new();
    require(show_install_look(rig->show, look, true, &error), "%s", error->message);
    g_autoptr(Command) choose = command_new_text("/look", look->name);
    require(rig_play(rig, choose), "the look cannot be chosen");
    rig_check(rig);
    g_autofree char *all = g_strdup_printf("/norm/%s//*", look->name);
    g_autoptr(Command) fader = command_new_number(all, 1);
    rig_play(rig, fader);
    rig_check(rig);
    return true;
}

static void seed_look(GPtrArray *seeds)
{
    seed_text(seeds, "#version 330\n#include \"b.glsl\"\n/* a\n note */\n"
                     "uniform float level = 0.5; // [0, 1] How green\n"
                     "uniform highp vec3 tint = vec3(1, 0.5f, 0); // Its colour\n"
                     "once vec4 region = vec4(0,\n 0, 1, 1);\n"
                     "void main() { frag_color = vec4(tint, level); }\n"
                     "\f#include \"a.frag\"\nuniform float spin_rate = -2;\n"
                     "uniform float spin_phase;\nuniform bool on = true;\nuniform int n = 3;\n");
    seed_text(seeds,
              "uniform float gain = 1; // [0, 4]\nuniform vec2 step;\nvoid main() {}\n"
              "\funiform sampler2D from;\nuniform vec4 ink = vec4(1);\nuniform float k;\n"
              "\f{\"words\": [\"a | palette=one\"], \"face\": {\"font\": \"Inter\", \"size\": 0.3},"
              "\"transition\": \"dissolve\", \"defaults\": {\"gain\": 2, \"hold_scale\": [1, 2]},"
              "\"passes\": [{\"include\": \"list.json\"}, "
              "{\"shader\": \"b.glsl\", \"with\": {\"from\": \"half\", \"k\": \"gain\"}}],"
              "\"palettes\": {\"one\": {\"ink\": \"#f00\"}, \"two\": {\"gain\": 3}},"
              "\"palette_cycle\": [\"two\", \"one\"]}"
              "\f[{\"shader\": \"a.frag\", \"name\": \"half\", \"size\": 0.5, \"format\": \"r16\","
              "\"with\": {\"step\": [1, 0]}}]");
}

const Target FUZZ_LOOK = {"look", run_look, seed_look};
