// A look's files: look.json, lists of passes, shader source, uniform lines and includes; and the
// foreign formats, ISF with its size expressions, and Shadertoy's.
#include "rig.h"

#include "look/foreign/expression.h"
#include "look/glsl.h"

#include <glib/gstdio.h>
#include <math.h>

// An input is several files, with a form feed between each two. Returns how many it has.
static int save_files(GBytes *input, const char *const *paths)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    int count = 0;
    for (size_t at = 0; *paths; paths++) {
        g_remove(*paths);
        if (at > size)
            continue;
        const char *end = at < size ? memchr(bytes + at, '\f', size - at) : NULL;
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        g_autoptr(GBytes) file = g_bytes_new_from_bytes(input, at, length);
        input_save(file, *paths);
        at += length + 1;
        count++;
    }
    return count;
}

static void check_binding(const Look *look, int pass, const Binding *binding)
{
    const int ends[FROM_NOTHING + 1] = {
        [FROM_PARAM] = (int)look->params->len,   [FROM_PHASE] = (int)look->params->len,
        [FROM_EVENT] = (int)look->params->len,   [FROM_PASS] = pass,
        [FROM_HISTORY] = (int)look->passes->len, [FROM_PICTURE] = 2,
        [FROM_IMAGE] = (int)look->images->len,
    };
    bool is_index =
        ends[binding->origin] || binding->origin == FROM_PASS || binding->origin == FROM_IMAGE;
    require(!is_index || (binding->index >= 0 && binding->index < ends[binding->origin]),
            "%s is bound to %d", binding->name, binding->index);
}

static void check_pass(const Look *look, int index)
{
    const Pass *pass = look->passes->pdata[index];
    require(pass->scale >= 0 && pass->scale <= 4, "a pass of size %g", pass->scale);
    for (unsigned i = 0; i < pass->bindings->len; i++)
        check_binding(look, index, &g_array_index(pass->bindings, Binding, i));
    for (ShaderStage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT; stage++) {
        g_autofree char *glsl = source_to_glsl(pass->source, stage, false);
        require(g_utf8_validate(glsl, -1, NULL), "not UTF-8: %s", glsl);
    }
    g_autofree char *explained = source_explain(pass->source, "0:3(1): error: no");
    require_located(&(GError){.message = explained});
}

static bool run_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = look_load(path, (const char *[]){NULL}, NULL, &error);
    if (!look) {
        require_located(error);
        return false;
    }
    require(look->passes->len >= 1 && look->passes->len <= PASS_LIMIT, "%u", look->passes->len);
    for (unsigned i = 0; i < look->passes->len; i++)
        check_pass(look, (int)i);

    static const char *const SLOTS[] = {[KIND_LOOK] = "/look",
                                        [KIND_EFFECT] = "/fx/1/shader",
                                        [KIND_TRANSITION] = "/transition/shader"};
    g_autoptr(Rig) rig = rig_new();
    require(show_install_look(rig->show, look, true, &error), "%s", error->message);
    g_autoptr(Command) choose = command_new_text(SLOTS[look->kind], look->name);
    require(rig_play(rig, choose), "it cannot be chosen");
    rig_check(rig);
    g_autofree char *all = g_strdup_printf("/norm/{%s,fx,transition}//*", look->name);
    g_autoptr(Command) fader = command_new_number(all, 1);
    rig_play(rig, fader);
    rig_check(rig);
    return true;
}

static bool run_look(GBytes *input)
{
    static const char *const FILES[] = {"probe/a.frag", "probe/b.glsl", "probe/look.json",
                                        "probe/list.json", NULL};
    return run_path(FILES[save_files(input, FILES) > 2 ? 2 : 0]);
}

static void seed_look(GPtrArray *seeds)
{
    seed_text(seeds, "#version 330\n#include \"b.glsl\"\n/* a\n note */\n"
                     "uniform float level = 0.5; // [0, 1] How green\n"
                     "uniform highp vec3 tint = vec3(1, 0.5f, 0); // Its colour\n"
                     "once vec4 region = vec4(0,\n 0, 1, 1);\n"
                     "void main() { frag_color = vec4(tint, level); }\n"
                     "\f#include \"a.frag\"\nuniform float spin_rate = -2;\n"
                     "uniform float spin_phase;\nuniform bool on = true;\nuniform int n = 3;\n"
                     "uniform bool loosely_on = 3;\nuniform int loosely_whole = 2.5;\n");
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

static bool run_isf(GBytes *input)
{
    save_files(input, (const char *[]){"probe/a.fs", "probe/a.vs", "probe/a.png", NULL});
    return run_path("probe/a.fs");
}

static void seed_isf(GPtrArray *seeds)
{
    seed_text(
        seeds,
        "/*{\"INPUTS\": [{\"NAME\": \"gain\", \"TYPE\": \"float\", \"MIN\": 0, \"MAX\": \"4\","
        "\"DEFAULT\": 1, \"LABEL\": \"Gain\"}, {\"NAME\": \"on\", \"TYPE\": \"bool\"},"
        "{\"NAME\": \"mode\", \"TYPE\": \"long\", \"VALUES\": [0, 5], \"LABELS\": [\"A b\", "
        "\"c\"], \"DEFAULT\": 5}, {\"NAME\": \"go\", \"TYPE\": \"event\"},"
        "{\"NAME\": \"at\", \"TYPE\": \"point2D\", \"DEFAULT\": [1, 2], \"MAX\": [3, 4]},"
        "{\"NAME\": \"ink\", \"TYPE\": \"color\", \"DEFAULT\": [1, 0, 0, 1]},"
        "{\"NAME\": \"fft\", \"TYPE\": \"audioFFT\", \"MAX\": 16}]}*/\n"
        "#version 120\nuniform float TIME; varying vec2 v;\n"
        "float round(float x) { float a, b; return x; } // a note\n"
        "void main() { gl_FragColor = ink * at.x / RENDERSIZE.x; }\n");
    seed_text(seeds,
              "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}, {\"NAME\": \"q\", "
              "\"TYPE\": \"float\"}], \"IMPORTED\": {\"noise\": {\"PATH\": \"a.png\"}},"
              "\"PERSISTENT_BUFFERS\": [\"old\"], \"PASSES\": [{\"TARGET\": \"old\", \"FLOAT\": 1,"
              "\"PERSISTENT\": true, \"WIDTH\": \"floor($WIDTH*$q)\", \"HEIGHT\": 8}, {}]}*/\n"
              "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }\n"
              "\fvoid main() { isf_vertShaderInit(); }\fpng");
    seed_text(seeds,
              "/*{\"INPUTS\": [{\"NAME\": \"startImage\", \"TYPE\": \"image\"}, {\"NAME\": "
              "\"endImage\", \"TYPE\": \"image\"}, {\"NAME\": \"progress\", \"TYPE\": "
              "\"float\"}, {\"NAME\": \"n\", \"TYPE\": \"long\", \"MAX\": 3}]}*/void main(){}");
    seed_text(seeds, "#define A 1\nvoid mainImage(out vec4 c, in vec2 p) {\n"
                     "  c = texture(iChannel0, p / iResolution.xy) * iTime; }\n");
}

const Target FUZZ_ISF = {"isf", run_isf, seed_isf};

static bool read_name(const void *number, const char *name, double *value)
{
    *value = *(const double *)number;
    return g_ascii_isupper(*name);
}

static bool run_expression(GBytes *input)
{
    g_autofree char *text = input_text(input);
    g_autoptr(GError) error = NULL;
    double value = 0;
    double other = 0;
    bool ok = expression_evaluate(text, read_name, &(double){1280}, &value, &error);
    require(ok == !error, "%s gives both or neither", text);
    require(ok == expression_evaluate(text, read_name, &(double){NAN}, &other, NULL),
            "whether %s can be read depends on the values", text);

    g_autofree char *negated = g_strdup_printf("0-(%s)", text);
    g_autoptr(GError) cause = NULL;
    if (ok && expression_evaluate(negated, read_name, &(double){1280}, &other, &cause))
        require(other == -value || (isnan(value) && isnan(other)), "%s is %g", negated, other);
    require(!cause || strstr(cause->message, "limit"), "%s: %s", negated, cause->message);
    return ok;
}

static void seed_expression(GPtrArray *seeds)
{
    seed_text(seeds, "floor($WIDTH / 3.0) + max(1, HEIGHT * -0.5e1, 2) % 7");
    seed_text(seeds, "pow(2, ceil(log2($W))) ^ 0.5 - (+1) ** 2");
}

const Target FUZZ_EXPRESSION = {"expression", run_expression, seed_expression};
