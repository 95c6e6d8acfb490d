// Random performances, and what must hold in all of them.
#include "show_rig.h"

enum { SEEDS = 40, COMMANDS = 120 };

// clang-format off
// These are meant to move nothing at the instant that they arrive.
static const char *const SMOOTH[] = {
    "/word a", "/word b", "/word ''", "/word/next", "/word/prev", "/word/index 2", "/word/go",
    "/word/cue c", "/words", "/words x 'y | hold=1b' z", "/text/case upper", "/reset /text",
    "/cycle/on 1", "/cycle/on 1", "/cycle/beats 0", "/cycle/beats 0.25", "/cycle/beats 2",
    "/cycle/shuffle 1", "/look blur", "/look chroma", "/look probe", "/look/next",
    "/blur/palette/next", "/chroma/palette/next", "/reset /*/palette", "/blur/hold_ms 0",
    "/blur/morph_sec 0.3", "/crossfade_sec 2", "/crossfade_sec 0.3", "/disperse",
    "/disperse/every 0", "/disperse/every 0.5", "/tempo/quantize 0", "/tempo/quantize 0.25",
    "/tempo/quantize 4", "/tempo/bpm 140", "/tempo/half", "/tempo/double", "/tempo/tap",
    "/tempo/resync", "/tempo/nudge 50", "/tempo/nudge -50", "/tempo/start", "/tempo/stop",
    "/tempo/clock", "/audio/onset", "/audio/on_onset next_word", "/audio/on_onset disperse",
    "/glide/norm/probe/level 0.9", "/mod/1/beats 1", "/scene/fade 1", "/scene/fade 6",
    "/scene '{}'", "/scene '{\"look\": \"chroma\", \"chroma\": {\"split\": 3}}'",
    "/scene '{\"word\": \"d\", \"blur\": {\"palettes\": {\"my\": {\"ink\": [1, 0, 0]}}}}'",
    "/scene '{\"look\": \"probe\", \"probe\": {\"palettes\": {\"my\": {\"level\": 2}}}}'",
    "/scene '{\"look\": \"probe\", \"mod\": {\"1\": {\"target\": \"/probe/spin_rate\"}}}'",
};

static const char *const SUDDEN[] = {
    "/output/reduced_motion 1", "/output/reduced_motion 0", "/output/reduced_motion 0",
    "/master/freeze 1", "/master/freeze 0", "/crossfade_sec 0", "/scene/fade 0", "/pointer 0.1 0.9",
    "/pointer/on 0", "/mod/2/target /pointer", "/mod/3/target /blur/morph_sec",
    "/mod/4/target /chroma/hold_ms", "/mod/5/target /mod/2/hz", "/mod/2/hz 3", "/audio/low 0.7",
    "/mod/3/source low", "/chroma/split 2", "/reset /chroma",
};
// clang-format on

typedef struct {
    double time;
    const char *command;
} Cue;

static void compose(Cue cues[COMMANDS], unsigned seed, bool is_smooth)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const double gaps[] = {0, 0.02, 0.2, 0.2, 1};
    int smooth = G_N_ELEMENTS(SMOOTH);
    double time = 0.5;
    for (int i = 0; i < COMMANDS; i++) {
        time += g_rand_double(random) * gaps[g_rand_int_range(random, 0, G_N_ELEMENTS(gaps))];
        int pick = g_rand_int_range(random, 0, smooth + (is_smooth ? 0 : G_N_ELEMENTS(SUDDEN)));
        cues[i] = (Cue){time, pick < smooth ? SMOOTH[pick] : SUDDEN[pick - smooth]};
    }
}

static void add_share(GHashTable *shares, const Scene *scene, const char *kind, const char *name,
                      double amount)
{
    char *key = g_strjoin(" ", scene->look->name, kind, name, NULL);
    const double *before = g_hash_table_lookup(shares, key);
    amount += before ? *before : 0;
    g_hash_table_insert(shares, key, g_memdup2(&amount, sizeof amount));
}

static void add_scene(GHashTable *shares, const Scene *scene, double mix)
{
    const Inputs *inputs = &scene->inputs;
    add_share(shares, scene, "word", scene->from.text, mix * (1 - inputs->word_blend));
    add_share(shares, scene, "word", scene->to.text, mix * inputs->word_blend);
    add_share(shares, scene, "input", "disperse", mix * inputs->disperse);
    add_share(shares, scene, "input", "beat", mix * sin(inputs->beat * M_PI / 2));
    add_share(shares, scene, "input", "pointer", mix * inputs->pointer[0]);
    const char *watched[] = {"stop_1", "split", "wall", "level", "spin_rate"};
    for (size_t i = 0; i < G_N_ELEMENTS(watched); i++) {
        int index = look_find_param(scene->look, watched[i]);
        if (index < 0)
            continue;
        double range = look_param(scene->look, index)->spec.max;
        add_share(shares, scene, "value", watched[i], mix * scene->params[index].value[0] / range);
        add_share(shares, scene, "phase", watched[i], mix * sinf(scene->params[index].phase[0]));
    }
}

// How much there is of each thing in the picture, from 0 to 1.
static GHashTable *shares_at(Rig *rig, double time)
{
    GHashTable *shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(Frame) frame = frame_at(rig, time);
    add_scene(shares, frame.scene, frame.leaving ? frame.mix : 1);
    if (frame.leaving)
        add_scene(shares, frame.leaving, 1 - frame.mix);
    return shares;
}

static void assert_within(GHashTable *a, GHashTable *b, double tolerance, unsigned seed, Cue cue)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, a);
    for (void *key, *value; g_hash_table_iter_next(&iter, &key, &value);) {
        const double *other = g_hash_table_lookup(b, key);
        double gap = *(double *)value - (other ? *other : 0);
        if (!(fabs(gap) <= tolerance))
            fail_msg("seed %u, %s at %f: %s is off by %f", seed, cue.command, cue.time, (char *)key,
                     gap);
    }
}

TEST(no_command_makes_the_picture_jump)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Cue cues[COMMANDS];
        compose(cues, seed, true);
        g_autoptr(Rig) rig = rig_new("/scene/fade 2");
        for (int i = 0; i < COMMANDS; i++) {
            g_autoptr(GHashTable) before = shares_at(rig, cues[i].time);
            play(rig, cues[i].command);
            g_autoptr(GHashTable) after = shares_at(rig, cues[i].time);
            assert_within(before, after, 0.005, seed, cues[i]);
        }
    }
}

// With nothing on the beat, nothing has to be sudden between commands either.
TEST(off_the_grid_the_picture_flows)
{
    for (unsigned seed = 0; seed < SEEDS / 10; seed++) {
        Cue cues[COMMANDS];
        compose(cues, seed, true);
        g_autoptr(Rig) rig = rig_new("/scene/fade 2");
        g_autoptr(GHashTable) last = shares_at(rig, 0);
        for (int i = 0; i < COMMANDS; i++) {
            while (rig->now + 2 * MS < cues[i].time) {
                g_autoptr(GHashTable) before = last;
                last = shares_at(rig, rig->now + 2 * MS);
                assert_within(before, last, 0.15, seed, cues[i]);
            }
            if (!g_regex_match_simple("quantize|beats|every|nudge|onset", cues[i].command, 0, 0))
                play_at(rig, cues[i].time, cues[i].command);
        }
    }
}

TEST(the_last_wish_ends_up_on_screen)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Cue cues[COMMANDS];
        compose(cues, seed, false);
        g_autoptr(Rig) rig = rig_new("");
        for (int i = 0; i < COMMANDS; i++)
            play_at(rig, cues[i].time, cues[i].command);
        play(rig, "/master/freeze 0; /tempo/bpm 120; /look chroma; /chroma/palette pink_amber;"
                  "/word last; /reset /chroma/split; /audio/on_onset nothing");
        View view = view_at(rig, rig->now + 60);
        assert_string_equal(view.look, "chroma");
        assert_string_equal(view.from, "last");
        assert_false(view.is_crossfading);
        assert_near(number_at(rig, rig->now, "spectral"), 0.5, EXACT);
    }
}

TEST(a_quantized_word_lands_on_its_line_whatever_went_before)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Cue cues[COMMANDS];
        compose(cues, seed, true);
        g_autoptr(Rig) rig = rig_new("");
        for (int i = 0; i < COMMANDS; i++)
            play_at(rig, cues[i].time, cues[i].command);
        play(rig, "/tempo/bpm 120; /tempo/resync; /tempo/quantize 2");
        double line = rig->now + 1;
        play_at(rig, line - 0.02 * (1 + seed % 40), "/word last");
        if (view_at(rig, rig->now).mix < 0.01) // it comes on with a look that is on its way
            continue;
        View before = view_at(rig, line - MS);
        View after = view_at(rig, line + MS);
        if ((g_str_equal(before.to, "last") && before.inputs.word_blend > 0.5) ||
            !g_str_equal(after.to, "last") || after.inputs.word_blend < 0.5)
            fail_msg("seed %u: the word missed its line", seed);
    }
}

static void draw_until(Rig *rig, double time, double fps, GRand *random)
{
    for (double next = rig->now; next < time;) {
        Frame frame = frame_at(rig, next);
        frame_clear(&frame);
        next = fps > 0 ? floor(next * fps + 1.5) / fps : next + g_rand_double_range(random, 0, 0.2);
    }
}

TEST(the_frame_rate_makes_no_difference)
{
    const double rates[] = {30, 60, 0}; // 0 is irregular
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned seed = 0; seed < SEEDS / 2; seed++) {
        Cue cues[COMMANDS];
        compose(cues, seed, false);
        g_autoptr(Rig) unwatched = rig_new("");
        Rig *rigs[] = {rig_new(""), rig_new(""), rig_new("")};
        for (int i = 0; i < COMMANDS; i++) {
            g_autoptr(GHashTable) wanted = shares_at(unwatched, cues[i].time);
            play(unwatched, cues[i].command);
            for (int n = 0; n < 3; n++) {
                draw_until(rigs[n], cues[i].time, rates[n], random);
                g_autoptr(GHashTable) shares = shares_at(rigs[n], cues[i].time);
                assert_within(wanted, shares, 0, seed, cues[i]);
                play(rigs[n], cues[i].command);
            }
        }
        for (int n = 0; n < 3; n++)
            rig_free(rigs[n]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_makes_the_picture_jump),
        cmocka_unit_test(off_the_grid_the_picture_flows),
        cmocka_unit_test(the_last_wish_ends_up_on_screen),
        cmocka_unit_test(a_quantized_word_lands_on_its_line_whatever_went_before),
        cmocka_unit_test(the_frame_rate_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
