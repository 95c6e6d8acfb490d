// The executor and the compiler, on real GL.
#include "app/offline/offline.h"
#include "base/file.h"
#include "base/names.h"
#include "look_folder.h"
#include "render/gl/readback.h"
#include "show/dispatch.h"

static const Size SIZE = {160, 90};

typedef struct {
    Options options;
    Session *session;
    Offline *offline;
    double time;
    GString *passes; // the names of those that ran for the last frame
} Rig;

static void note_pass(void *passes, const char *name, double seconds G_GNUC_UNUSED)
{
    g_string_append_printf(passes, "%s%s", ((GString *)passes)->len ? " " : "", name);
}

static Rig *rig_new(char *look)
{
    Rig *rig = g_new0(Rig, 1);
    char *argv[] = {"halation", "render", "-o", "-", "--shaders", ".", "--look", look, NULL};
    assert_true(options_parse(&rig->options, argv, NULL));
    assert_int_equal(session_start(&rig->session, &rig->options), EXIT_DONE);
    rig->offline = offline_new(rig->session, SIZE, NULL);
    assert_non_null(rig->offline);
    Executor *executor = composer_executor(renderer_composer(rig->offline->renderer));
    executor->on_pass = note_pass;
    executor->user = rig->passes = g_string_new(NULL);
    return rig;
}

static void rig_free(Rig *rig)
{
    offline_free(rig->offline);
    session_free(rig->session);
    options_clear(&rig->options);
    g_string_free(rig->passes, true);
    g_free(rig);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

static void set(Rig *rig, const char *assignment)
{
    g_autoptr(Command) command = dispatch_parse(rig->session->show, assignment, NULL);
    assert_non_null(command);
    assert_true(session_apply(rig->session, rig->time, command, NULL));
}

// Returns the names of the passes that ran.
static const char *draw_after(Rig *rig, double seconds)
{
    rig->time += seconds;
    g_string_truncate(rig->passes, 0);
    assert_true(offline_draw(rig->offline, rig->time, NULL));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return rig->passes->str;
}

// A checksum of each frame of a short set. Adds the length of the names of the passes run to
// `work`.
static GPtrArray *play_set(bool never_skips, size_t *work)
{
    static const char *const SET[] = {
        "/cycle/on=0",
        "/word=Berlin",
        "/pointer=[0.4,0.5]",
        "/blur/palette=jade",
        "/disperse=1",
        "/pointer/on=0",
        "/text/size=0.7",
        NULL,
        "/blur/grain=0.2",
        "/look=chroma",
        "/word=drop",
        "/pointer=[0.7,0.3]",
        "/chroma/split=3",
        "/disperse=1",
        "/output/scale=0.5",
        "/master/level=0.5",
        "/master/blackout=1",
        "/word=dark",
        "/master/blackout=0",
        "/master/freeze=1",
        "/look=blur",
        "/master/freeze=0",
        NULL,
        "/word=",
    };
    g_autoptr(Rig) rig = rig_new("blur");
    Target *target = &rig->offline->target;
    composer_executor(renderer_composer(rig->offline->renderer))->never_skips = never_skips;
    GPtrArray *sums = names_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SET); i++) {
        if (SET[i])
            set(rig, SET[i]);
        else // twice the size, and the same canvas; then another shape
            target_fit(target, target->size.width == 160 ? (Size){320, 180} : (Size){64, 90},
                       FORMAT_PICTURE);
        for (int frame = 0; frame < 4; frame++) {
            *work += strlen(draw_after(rig, 0.3));
            g_autofree Capture *capture = capture_read(target, false);
            size_t size = capture_length(target->size);
            g_ptr_array_add(sums,
                            g_compute_checksum_for_data(G_CHECKSUM_MD5, capture->bytes, size));
        }
    }
    return sums;
}

TEST(skipping_passes_changes_no_pixel)
{
    size_t skipping_work = 0;
    size_t full_work = 0;
    g_autoptr(GPtrArray) skipping = play_set(false, &skipping_work);
    g_autoptr(GPtrArray) full = play_set(true, &full_work);
    for (unsigned i = 0; i < full->len; i++) {
        if (strcmp(skipping->pdata[i], full->pdata[i]) != 0)
            fail_msg("frame %u differs", i);
    }
    assert_true(skipping_work < full_work / 2);
}

TEST(a_held_word_runs_only_the_passes_that_move)
{
    char *const CASES[][2] = {{"blur", "near far composite"}, {"chroma", "lit_wall composite"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Rig) rig = rig_new(CASES[i][0]);
        set(rig, "/word=held");
        draw_after(rig, 5);
        assert_string_equal(draw_after(rig, 0.02), CASES[i][1]);

        set(rig, "/output/reduced_motion=1");
        draw_after(rig, 0.02);
        assert_string_equal(draw_after(rig, 7), "");
        set(rig, "/word=changed");
        assert_contains(draw_after(rig, 0.02), "level_4");
        assert_string_equal(draw_after(rig, 0.02), "");
    }
}

TEST(an_unused_once_line_is_no_reason_to_run)
{
    save("p/look.json", "{\"passes\": [{\"shader\": \"still.frag\"}, {\"shader\": \"top.frag\"}]}");
    save("p/shared.glsl", "uniform float level = 0.5;\n"
                          "once float wave = sin(time);\n"
                          "once float twice = 2.0 * level;\n");
    save("p/still.frag", "#include \"shared.glsl\"\nvoid main() { frag_color = vec4(twice); }");
    save("p/top.frag", "#include \"shared.glsl\"\nuniform sampler2D still;\n"
                       "void main() { frag_color = texture(still, uv) * wave; }");
    g_autoptr(Rig) rig = rig_new("p");
    assert_string_equal(draw_after(rig, 0.1), "still top");
    assert_string_equal(draw_after(rig, 0.1), "top");
    set(rig, "/p/level=0.1");
    assert_string_equal(draw_after(rig, 0.1), "still top");
}

TEST(an_effect_runs_only_while_it_is_seen_and_its_inputs_change)
{
    save("p.frag", "uniform float level = 0.5;\nvoid main() { frag_color = vec4(level); }");
    save("e.frag", "uniform sampler2D picture;\nuniform float gain = 0.5;\n"
                   "void main() { frag_color = texture(picture, uv) * gain; }");
    static const char *const STEPS[][2] = {
        {"/fx/1/shader=e", "p e"}, {"/fx/1/gain=0.5", ""}, {"/fx/1/gain=1", "e"},
        {"/p/level=1", "p e"},     {"/fx/1/mix=0", "p"},   {"/fx/1/gain=0", ""},
        {"/fx/1/bypass=1", ""},    {"/fx/1/mix=1", ""},    {"/p/level=0", "p"},
    };
    g_autoptr(Rig) rig = rig_new("p");
    set(rig, "/cycle/on=0");
    set(rig, "/output/flash_limit=0");
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        set(rig, STEPS[i][0]);
        assert_string_equal(draw_after(rig, 0.1), STEPS[i][1]);
    }
}

static void copy_shipped_blur(void)
{
    g_autoptr(GPtrArray) names = file_list(HALATION_DATA_DIR "/shaders/blur");
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *copy = g_build_filename("blur", names->pdata[i], NULL);
        g_autofree char *shipped = g_build_filename(HALATION_DATA_DIR "/shaders", copy, NULL);
        g_autofree char *text = file_read_text(shipped, LOOK_FILE_LIMIT, NULL);
        save(copy, text);
    }
}

// Saves the file with `addition` at its end, and names the passes that get new programs.
static char *recompiled_by(Compiler *compiler, const char *path, const char *addition)
{
    g_autoptr(Look) old_look = load("blur/look.json");
    g_autoptr(Pipeline) old = compiler_build(compiler, old_look, (Rehearsal){0}, NULL);
    g_autofree char *text = file_read_text(path, LOOK_FILE_LIMIT, NULL);
    g_autofree char *edited = g_strconcat(text, addition, NULL);
    save(path, edited);
    g_autoptr(Look) look = load("blur/look.json");
    g_autoptr(Pipeline) fresh = compiler_build(compiler, look, (Rehearsal){0}, NULL);

    GString *names = g_string_new(NULL);
    for (int i = 0; i < fresh->step_count; i++) {
        if (fresh->steps[i].draws[0].program != old->steps[i].draws[0].program)
            note_pass(names, fresh->steps[i].pass->name, 0);
    }
    return g_string_free(names, false);
}

TEST(an_edit_recompiles_only_what_it_changed)
{
    static const char *const CASES[][3] = {
        {"blur/wide.frag", "const float EDIT = 1.0;\n", "wide"},
        {"blur/ramp.glsl", "const float EDIT = 1.0;\n", "near far composite"},
        {"blur/ramp.glsl", "// Only a comment.\n", ""},
        {"blur/look.json", "\n", ""},
    };
    copy_shipped_blur();
    g_autoptr(Headless) headless = headless_open(NULL);
    g_autoptr(Compiler) compiler = compiler_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *names = recompiled_by(compiler, CASES[i][0], CASES[i][1]);
        assert_string_equal(names, CASES[i][2]);
    }
}

static int count_gl_objects(void)
{
    int count = 0;
    for (GLuint id = 1; id < 5000; id++) {
        count += glIsTexture(id) + glIsFramebuffer(id) + glIsProgram(id) + glIsShader(id) +
                 glIsVertexArray(id) + glIsBuffer(id);
    }
    return count;
}

// A broken save, a good one, a new word and a new size. Returns how many GL objects there are.
static int churn(Rig *rig, int round)
{
    Offline *offline = rig->offline;
    g_autofree char *shader = g_strdup_printf("void main() { frag_color = vec4(%d); }", round);
    g_autofree char *word = g_strdup_printf("/word=%d", round);
    save("p/under.frag", shader);
    save("p/top.frag", round % 2 ? "void main() { nope; }" : "float no_main;");
    g_autoptr(Look) broken = load("p/look.json");
    assert_null(compiler_build(offline->compiler, broken, (Rehearsal){SIZE}, NULL));

    save("p/top.frag", shader);
    g_autoptr(Look) look = load("p/look.json");
    composer_offer(renderer_composer(offline->renderer),
                   compiler_build(offline->compiler, look, (Rehearsal){SIZE}, NULL));
    assert_true(session_install(rig->session, rig->time, look, NULL));
    set(rig, word);
    target_fit(&offline->target, (Size){40 + round, 30}, FORMAT_PICTURE);
    for (int frame = 0; frame < 4; frame++) {
        draw_after(rig, 0.3);
        composer_prime(renderer_composer(offline->renderer));
    }
    return count_gl_objects();
}

TEST(no_gl_object_leaks)
{
    save("p/look.json", "{\"passes\": [{\"shader\": \"under.frag\"}, {\"shader\": \"top.frag\"}]}");
    save("p/under.frag", "void main() {}");
    save("p/top.frag", "void main() {}");
    g_autoptr(Rig) rig = rig_new("p");
    Offline *offline = rig->offline;
    renderer_rehearse(offline->renderer, SIZE);
    set(rig, "/master/level=0.5");
    int settled = 0;
    for (int round = 0; round < 4; round++)
        settled = churn(rig, round);
    assert_true(settled > 0);
    for (int round = 4; round < 8; round++)
        assert_int_equal(churn(rig, round), settled);

    // Its teardown but for the context, which would take any leak with it.
    target_clear(&offline->target);
    trial_free(offline->trial);
    compiler_free(offline->compiler);
    renderer_free(offline->renderer);
    int left = count_gl_objects();
    offline->compiler = compiler_new();
    offline->trial = trial_new();
    offline->renderer = renderer_new((const char *[]){NULL}, rig->session->report);
    assert_int_equal(left, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(skipping_passes_changes_no_pixel),
        IN_FOLDER(a_held_word_runs_only_the_passes_that_move),
        IN_FOLDER(an_unused_once_line_is_no_reason_to_run),
        IN_FOLDER(an_effect_runs_only_while_it_is_seen_and_its_inputs_change),
        IN_FOLDER(an_edit_recompiles_only_what_it_changed),
        IN_FOLDER(no_gl_object_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
