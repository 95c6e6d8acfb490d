#include "render/trial.h"

#include "base/clock.h"
#include "look/glsl.h"
#include "render/gl/driver.h"
#include "render/shot.h"

#include <glsl/blank.frag.h>
#include <math.h>
#include <time.h>

// A busy machine can only add time, so one quick draw acquits a shader. To be refused it must be
// slow on every attempt, for long enough to measure, and far slower than any blank draw between.
enum { FIRST_SHRINK = 256, ATTEMPTS = 5, TIMES_BLANK = 4 };
static const double MEASURABLE = 0.04; // seconds

struct Trial {
    GHashTable *passed; // digests of sources
    Program *blank;
    bool is_software;
};

// One pass on trial.
typedef struct {
    const Trial *trial;
    const Shot *shot;
    const Step *step;
    Target target;
} Hearing;

typedef enum { VERDICT_OPEN, VERDICT_QUICK, VERDICT_SLOW } Verdict;

Trial *trial_new(void)
{
    Trial *trial = g_new(Trial, 1);
    trial->passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trial->blank = program_new_builtin(glsl_blank_frag);
    trial->is_software = driver_is_software();
    return trial;
}

void trial_free(Trial *trial)
{
    g_hash_table_unref(trial->passed);
    program_unref(trial->blank);
    g_free(trial);
}

static void draw_pass(const Hearing *hearing)
{
    shot_draw_step(hearing->shot, hearing->step, &(Executor){0}, &hearing->target);
}

static void draw_blank(const Hearing *hearing)
{
    glUseProgram(hearing->trial->blank->id);
    draw_quads(1);
}

// When processors draw, time that they gave to other programs is left out.
static double seconds_for(void (*draw)(const Hearing *), const Hearing *hearing)
{
    int64_t start = g_get_monotonic_time();
    clock_t used = clock();
    draw(hearing);
    glFinish();
    double passed = seconds_since(start);
    double worked = (double)(clock() - used) / CLOCKS_PER_SEC;
    return hearing->trial->is_software ? fmin(passed, worked) : passed;
}

// `allowed` is the seconds that the target's share of the picture may take.
static Verdict hear(const Hearing *hearing, double allowed, double *quickest)
{
    double slowest_blank = 0;
    *quickest = INFINITY;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        *quickest = fmin(*quickest, seconds_for(draw_pass, hearing));
        // A changing number, so as not to fall into step with the passes of the look on screen.
        for (int i = 0; i <= attempt; i++)
            slowest_blank = fmax(slowest_blank, seconds_for(draw_blank, hearing));
        if (*quickest <= allowed)
            return VERDICT_QUICK;
        if (*quickest < fmax(MEASURABLE, TIMES_BLANK * slowest_blank))
            return VERDICT_OPEN;
    }
    return VERDICT_SLOW;
}

// On a graphics card a new texture holds whatever was there, which a loop may depend on.
static Target blank_target(Size size, PixelFormat format)
{
    Target target = {0};
    target_fit(&target, size, format);
    target_erase(&target);
    return target;
}

static void make_blank_buffers(const Shot *shot)
{
    Pipeline *pipeline = shot->pipeline;
    for (Step *step = pipeline->steps; step < pipeline->steps + pipeline->step_count - 1; step++) {
        if (!step->target.texture)
            step->target = blank_target(step_size(pipeline, step, shot->scene, shot->size),
                                        step->pass->format);
    }
}

// Draws the pass ever larger, until it is clear.
static bool judge_step(const Trial *trial, const Shot *shot, Step *step, double limit,
                       GError **error)
{
    const Pass *pass = step->pass;
    Size whole = step_size(shot->pipeline, step, shot->scene, shot->size);
    make_blank_buffers(shot);
    Hearing hearing = {.trial = trial, .shot = shot, .step = step};
    Verdict verdict = VERDICT_OPEN;
    double seconds = 0;
    for (int shrink = FIRST_SHRINK; verdict == VERDICT_OPEN && shrink > 0; shrink /= 2) {
        Size part = {MAX(whole.width / shrink, 1), MAX(whole.height / shrink, 1)};
        double share = (double)part.width * part.height / whole.width / whole.height;
        target_fit(&hearing.target, part, pass->format);
        verdict = hear(&hearing, limit * share, &seconds);
        seconds /= share;
    }
    target_clear(&hearing.target);
    for (int i = 0; i < step->draw_count; i++)
        step->draws[i].program->is_primed = false; // this was not the drawing context
    return verdict != VERDICT_SLOW ||
           error_set(error,
                     "%s:1: far too slow: about %.0f s a frame at %dx%d, and the limit is %g s; "
                     "is there an endless loop?",
                     pass->source->path, ceil(seconds), shot->size.width, shot->size.height, limit);
}

static Scene *scene_at_rest(Look *look)
{
    Scene *scene = scene_new(look);
    scene->inputs =
        (Inputs){.time = 1, .beat = 2, .progress = 1, .word_blend = 1, .wall_opacity = 1};
    for (int i = 0; i < (int)look->params->len; i++)
        scene->params[i] = look_default_numbers(look, i);
    return scene;
}

static char *digest_of(const Source *source)
{
    g_autofree char *vertex = source_to_glsl(source, STAGE_VERTEX, false);
    g_autofree char *fragment = source_to_glsl(source, STAGE_FRAGMENT, false);
    g_autofree char *both = g_strconcat(vertex, fragment, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, both, -1);
}

bool trial_judge(Trial *trial, Pipeline *pipeline, Size picture, double limit, GError **error)
{
    Target mask = blank_target(picture, FORMAT_R8);
    Target map = blank_target(canvas_size(picture), FORMAT_RG8);
    Mask word = {
        .mask = mask.texture, .map = map.texture, .box = {0.1F, 0.3F, 0.9F, 0.7F}, .em = 0.4F};
    Scene *scene = scene_at_rest(pipeline->look);
    Target given = {0};
    if (pipeline->look->kind != KIND_LOOK)
        given = blank_target(picture, FORMAT_PICTURE);
    Shot shot = {.pipeline = pipeline,
                 .scene = scene,
                 .words = {&word, &word, &word},
                 .pictures = {&given, &given},
                 .size = picture};
    bool ok = true;
    for (int i = 0; ok && i < pipeline->step_count; i++) {
        g_autofree char *digest = digest_of(pipeline->steps[i].pass->source);
        ok = g_hash_table_contains(trial->passed, digest) ||
             judge_step(trial, &shot, &pipeline->steps[i], limit, error);
        if (ok)
            g_hash_table_add(trial->passed, g_steal_pointer(&digest));
    }
    pipeline_release_targets(pipeline);
    target_clear(&mask);
    target_clear(&map);
    target_clear(&given);
    scene_unref(scene);
    return ok;
}
