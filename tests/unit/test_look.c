// Reading looks: what their files declare, and what is said of those that are wrong.
#include "look/glsl.h"
#include "look_folder.h"

#define MAIN "void main() {}\n"
#define PASSES "\"passes\": [{\"shader\": \"a.frag\"}]"

// `pattern` has shell wildcards.
static void assert_refused(const char *path, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = try_to_load(path, &error);
    if (look || !g_pattern_match_simple(pattern, error->message))
        fail_msg("expected \"%s\", got \"%s\"", pattern, look ? "a look" : error->message);
}

static const ParamSpec *spec_of(const Look *look, const char *name)
{
    int index = look_find_param(look, name);
    assert_true(index >= 0);
    return &look_param(look, index)->spec;
}

TEST(uniforms_become_parameters)
{
    save("Probe.frag", "uniform float Level = 0.5; // [-1, 2.5] How green it is\n"
                       "uniform highp float big = 40.f;\n"
                       "uniform vec3 tint = vec3(0.25);\n"
                       "uniform vec3 axis = vec3(-2, 0, 1);\n"
                       "uniform bool mirrored = true;\n"
                       "uniform float time;\n"
                       "/* uniform float hidden = 1.0;\n"
                       "uniform float also_hidden; */ // uniform float again;\n" MAIN);
    g_autoptr(Look) look = load("Probe.frag");
    assert_string_equal(look->name, "probe");
    assert_int_equal(look->params->len, LOOK_STANDARD_PARAMS + 5);

    const ParamSpec *level = spec_of(look, "level");
    assert_string_equal(level->address, "/level");
    assert_string_equal(level->help, "How green it is");
    assert_true(level->min == -1 && level->max == 2.5 && level->initial.number[0] == 0.5);
    assert_true(spec_of(look, "big")->max == 80);
    assert_int_equal(spec_of(look, "tint")->type, PARAM_COLOR);
    assert_true(spec_of(look, "tint")->initial.number[2] == 0.25);
    assert_int_equal(spec_of(look, "axis")->type, PARAM_VEC3);
    assert_true(spec_of(look, "axis")->min == -4);
    assert_true(spec_of(look, "mirrored")->initial.number[0] == 1);
}

TEST(a_file_is_included_once_even_in_a_cycle)
{
    save("a.glsl", "#include \"b.glsl\"\nfloat a;\n");
    save("b.glsl", "#include \"a.glsl\"\n\nfloat b;\n");
    save("probe.frag", "#include \"a.glsl\"\n#include \"./b.glsl\"\n" MAIN);
    g_autoptr(Look) look = load("probe.frag");
    const Source *source = ((Pass *)look->passes->pdata[0])->source;
    assert_string_equal(source->fragment->str, "float b;\nfloat a;\n" MAIN);
}

TEST(each_drivers_log_leads_back_to_the_line)
{
    static const char *const LOGS[] = {
        "0:1(3): warning: no matter\n0:2(5): error: bad thing\n0:3(1): error: another",
        "0:2(1): preprocessor error: bad thing",
        "0(2) : error C1008: bad thing",
        "ERROR: 0:2: bad thing",
    };
    save("part.glsl", "// one\r\n\r\nfloat b;\r\n");
    save("probe.frag", "float a;\n#include \"part.glsl\"\n" MAIN);
    g_autoptr(Look) look = load("probe.frag");
    for (size_t i = 0; i < G_N_ELEMENTS(LOGS); i++) {
        g_autofree char *told = source_explain(((Pass *)look->passes->pdata[0])->source, LOGS[i]);
        assert_string_equal(told, "./part.glsl:3: bad thing");
    }
}

TEST(faults_in_a_shader)
{
    static const char *const CASES[][2] = {
        {"uniform float a, b;", "write one uniform a line*"},
        {"uniform float a[4];", "write one uniform a line*"},
        {"uniform mat4 turn;", "a uniform is a float*not mat4"},
        {"uniform float a = 1.0 / 3.0;", "the default of a must be plain numbers*"},
        {"uniform float a = 1e99;", "the default of a must be plain numbers*"},
        {"uniform vec3 a = vec3(1, 2);", "the default of a must be plain numbers*"},
        {"uniform float a = 0.5; // [1, 0]", "write the range of a as*"},
        {"uniform float a = 2.0; // [0, 1]", "the default of a is outside its range"},
        {"uniform float time = 1.0;", "the engine supplies \"time\"*"},
        {"uniform vec3 resolution;", "the engine supplies \"resolution\"*"},
        {"uniform float palette = 1.0;", "every look has palette already*"},
        {"uniform float hold_ms = 1.0;", "every look has hold_ms already*"},
        {"uniform sampler2D photo;", "no earlier pass is named photo"},
        {"once float lonely;", "write this as: once*"},
        {"#include <angles>", "write this as: #include*"},
        {"#include \"absent.glsl\"", "cannot find the file \"absent.glsl\""},
        {"/* left open\nfloat a;", "this comment is never closed*"},
        {"// caf\xe9", "not UTF-8*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat("// The fault is below.\n", CASES[i][0], NULL);
        g_autofree char *pattern = g_strconcat("probe.frag:2: ", CASES[i][1], NULL);
        save("probe.frag", text);
        assert_refused("probe.frag", pattern);
    }
    save("my look.frag", MAIN);
    g_autoptr(Look) spaced = load("my look.frag");
    assert_string_equal(spaced->name, "my_look");
    save("my look/look.json", "{}");
    assert_refused("my look/look.json", "my look/look.json:1: *my look*");
}

TEST(faults_in_a_manifest)
{
    static const char *const CASES[][2] = {
        {"{}", "a look needs \"passes\""},
        {"{\"pases\": []}", "*\"passes\"*"},
        {"{\"passes\": []}", "expected a list of passes*"},
        {"{\"passes\": [{\"size\": 1}]}", "a pass needs \"shader\"*"},
        {"{\"passes\": [{\"shader\": \"b.frag\"}]}", "cannot find the file \"b.frag\""},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"size\": 5}]}", "size is a share*"},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"format\": 8}]}", "format is r8*"},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"name\": 1}]}", "expected a name*"},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"name\": \"word\"}]}", "\"word\" is taken*"},
        {"{\"passes\": [{\"shader\": \"a.frag\"}, {\"shader\": \"a.frag\"}]}", "\"a\" is taken*"},
        {"{\"passes\": [{\"include\": \"lib/bloom.json\", \"size\": 1}]}", "*no other keys"},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"with\": {\"x\": 1}}]}", "*has no uniform x"},
        {"{\"passes\": [{\"shader\": \"a.frag\", \"with\": {\"level\": [1, 2]}}]}", "level needs*"},
        {"{" PASSES ", \"transition\": \"wipe\"}", "transition is*"},
        {"{" PASSES ", \"defaults\": {\"levle\": 1}}", "*did you mean \"level\"?"},
        {"{" PASSES ", \"face\": 3}", "expected an object*"},
        {"{" PASSES ", \"palettes\": {\"p\": {\"steps\": 1}}}", "a palette holds only*"},
        {"{" PASSES ", \"palettes\": {\"jade\": {}}, \"palette_cycle\": [\"jad\"]}", "*jade*"},
    };
    save("probe/a.frag", "uniform float level = 0.5;\nuniform int steps = 2;\n" MAIN);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat("// The fault is below.\n", CASES[i][0], NULL);
        g_autofree char *pattern = g_strconcat("probe/look.json:2:*: ", CASES[i][1], NULL);
        save("probe/look.json", text);
        assert_refused("probe/look.json", pattern);
    }
}

TEST(passes_must_agree_about_a_parameter)
{
    save("probe/look.json", "{\"passes\": [{\"shader\": \"a.frag\"}, {\"shader\": \"b.frag\"}]}");
    save("probe/b.frag", "uniform float level = 0.5;\n" MAIN);
    save("probe/a.frag", "uniform float level = 0.25;\n" MAIN);
    assert_refused("probe/look.json", "probe/b.frag:1: level has another default*");
    save("probe/a.frag", "uniform vec2 level;\n" MAIN);
    assert_refused("probe/look.json", "probe/a.frag:1: level has another type*");
    save("probe/a.frag", "uniform float level;\n" MAIN);
    g_autoptr(Look) look = load("probe/look.json");
    assert_true(spec_of(look, "level")->initial.number[0] == 0.5);
}

// Saves `whole` with its @ replaced by `count` of `item`, and each # in those by its number.
static void save_many(const char *path, const char *whole, const char *item, int count)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        for (const char *c = item; *c; c++) {
            if (*c == '#')
                g_string_append_printf(items, "%d", i);
            else
                g_string_append_c(items, *c);
        }
    }
    g_autoptr(GString) text = g_string_new(whole);
    g_string_replace(text, "@", items->str, 1);
    save(path, text->str);
}

TEST(limits_are_reached_and_not_passed)
{
    static const struct {
        const char *path, *whole, *item;
        int most;
        const char *pattern;
    } LIMITS[] = {
        {"p/look.json", "{\"passes\": [@]}", "{\"shader\": \"a.frag\", \"name\": \"p#\"},",
         PASS_LIMIT, "*limited to 64 passes"},
        {"p/look.json", "{" PASSES ", \"palettes\": {@}}", "\"p#\": {},", PALETTE_LIMIT,
         "*limited to 256 palettes"},
        {"p.frag", "@", "uniform float u#;\n", LOOK_PARAM_LIMIT - LOOK_STANDARD_PARAMS,
         "*limited to 1024 parameters"},
        {"p.frag", "@", "x\n", 50000, "p.frag:50001: *limit of 50000 lines"},
        {"p.frag", "@", "x", LOOK_FILE_LIMIT, "p.frag:1: *limit of 1024 KB"},
    };
    save("p/a.frag", MAIN);
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        save_many(LIMITS[i].path, LIMITS[i].whole, LIMITS[i].item, LIMITS[i].most);
        look_unref(load(LIMITS[i].path));
        save_many(LIMITS[i].path, LIMITS[i].whole, LIMITS[i].item, LIMITS[i].most + 1);
        assert_refused(LIMITS[i].path, LIMITS[i].pattern);
    }
}

TEST(nesting_and_textures_are_limited)
{
    save("p/look.json", "{\"passes\": [{\"include\": \"loop.json\"}]}");
    save("p/loop.json", "[{\"include\": \"loop.json\"}]");
    assert_refused("p/look.json", "p/loop.json:1:*lists nest past the limit of 4");

    for (int i = 0; i < 16; i++) {
        g_autofree char *path = g_strdup_printf("n%d.frag", i);
        g_autofree char *text = g_strdup_printf("#include \"n%d.frag\"", i + 1);
        save(path, text);
    }
    assert_refused("n0.frag", "./n15.frag:1: includes nest past the limit of 16");

    save("p/a.frag", MAIN);
    save_many("p/b.frag", "@", "uniform sampler2D p#;\n", 11);
    save_many("p/look.json", "{\"passes\": [@ {\"shader\": \"b.frag\"}]}",
              "{\"shader\": \"a.frag\", \"name\": \"p#\"},", 11);
    assert_refused("p/look.json", "p/b.frag:11: a pass can read 10 other passes at most");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(uniforms_become_parameters),
        IN_FOLDER(a_file_is_included_once_even_in_a_cycle),
        IN_FOLDER(each_drivers_log_leads_back_to_the_line),
        IN_FOLDER(faults_in_a_shader),
        IN_FOLDER(faults_in_a_manifest),
        IN_FOLDER(passes_must_agree_about_a_parameter),
        IN_FOLDER(limits_are_reached_and_not_passed),
        IN_FOLDER(nesting_and_textures_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
