#include "render/composer.h"

#include "render/rack.h"

#include <glsl/backdrop.frag.h>

// What draws one slot.
typedef struct {
    Pipeline *pipeline;
    Shot shot;
    float mix;          // 0 if it has no part in the frame that was prepared
    Target pictures[2]; // what the shader is given; or, for a backdrop, what it has drawn
    Memo memo;
} Station;

struct Composer {
    Size size; // that looks were last drawn at
    Rack rack;
    Masks *masks;
    Executor executor;
    const Stamp *stamp;
    Shot shots[2]; // of the frame that was prepared, from back to front
    int shot_count;
    Target arriving; // the look in front, during a cross-fade
    Station stations[INSERT_COUNT];
    const Station *last_effect; // or NULL
    Program *under;
    Memo memo;
};

static void station_clear(Station *station)
{
    g_clear_pointer(&station->pipeline, pipeline_free);
    target_clear(&station->pictures[0]);
    target_clear(&station->pictures[1]);
    memo_clear(&station->memo);
}

Composer *composer_new(const char *const *font_folders, Report *report, const Stamp *stamp)
{
    Composer *composer = g_new0(Composer, 1);
    rack_init(&composer->rack);
    composer->masks = masks_new(font_folders, report);
    composer->stamp = stamp;
    composer->under = program_new_builtin(glsl_backdrop_frag);
    return composer;
}

void composer_free(Composer *composer)
{
    for (int i = 0; i < INSERT_COUNT; i++)
        station_clear(&composer->stations[i]);
    program_unref(composer->under);
    rack_clear(&composer->rack);
    masks_free(composer->masks);
    target_clear(&composer->arriving);
    memo_clear(&composer->memo);
    g_free(composer);
}

void composer_offer(Composer *composer, Pipeline *pipeline)
{
    rack_offer(&composer->rack, pipeline);
}

bool composer_has(Composer *composer, const Look *look)
{
    rack_sort_out(&composer->rack);
    return rack_find(&composer->rack, look) != NULL;
}

// False if the scene cannot be drawn yet. A word that is still being set is stood in for by the
// other.
static bool line_up(Composer *composer, const Scene *scene, Size size, Shot *shot)
{
    const Mask *from = masks_find(composer->masks, &scene->from, size);
    const Mask *to = masks_find(composer->masks, &scene->to, size);
    *shot =
        (Shot){.pipeline = rack_take(&composer->rack, scene->look), .scene = scene, .size = size};
    shot->words[WORD_FROM] = from ? from : to;
    shot->words[WORD_TO] = to ? to : from;
    shot->words[WORD_NEARER] = shot->words[scene->inputs.word_blend < 0.5F ? WORD_FROM : WORD_TO];
    return shot->pipeline && (from || to);
}

// Returns how many shots there are.
static int line_up_frame(Composer *composer, const Frame *frame, Size size, bool patient)
{
    const Scene *scenes[] = {frame->leaving, frame->scene};
    const WordSpec *words[4];
    int word_count = 0;
    for (int i = 0; i < 2; i++) {
        if (scenes[i]) {
            words[word_count++] = &scenes[i]->from;
            words[word_count++] = &scenes[i]->to;
        }
    }
    masks_prepare(composer->masks, words, word_count, size, patient);

    int count = 0;
    for (int i = 0; i < 2; i++)
        count += scenes[i] && line_up(composer, scenes[i], size, &composer->shots[count]);
    return frame->level == 0 ? 0 : count == 2 && frame->mix == 0 ? 1 : count;
}

// Each slot runs a pipeline of its own, so that a shader can be in two.
static void line_up_slot(Composer *composer, Station *station, const Inserted *inserted)
{
    const Look *look = inserted->scene ? inserted->scene->look : NULL;
    if (station->pipeline && station->pipeline->look != look)
        station_clear(station);
    const Pipeline *model = look && !station->pipeline ? rack_find(&composer->rack, look) : NULL;
    if (model)
        station->pipeline = pipeline_copy(model);
    station->mix = station->pipeline && composer->shot_count > 0 ? inserted->mix : 0;
    station->shot = composer->shots[MAX(composer->shot_count, 1) - 1];
    station->shot.pipeline = station->pipeline;
    station->shot.scene = inserted->scene;
    for (int i = 0; i < 2; i++)
        station->shot.pictures[i] = &station->pictures[i];
}

// Whether a picture has to be drawn to be of this version, which it then counts as.
static bool is_outdated(Target *picture, Size size, uint64_t version)
{
    target_fit(picture, size, FORMAT_PICTURE);
    bool differs = picture->content != version;
    picture->content = version;
    return differs;
}

static uint64_t prepare_into(Composer *composer, const Shot *shot, Target *picture)
{
    uint64_t version = shot_prepare(shot, &composer->executor);
    if (picture && is_outdated(picture, shot->size, version))
        shot_draw(shot, &composer->executor, picture);
    return version;
}

static bool is_in_transition(const Composer *composer)
{
    return composer->shot_count == 2 && composer->stations[INSERT_TRANSITION].mix > 0;
}

static uint64_t prepare_looks(Composer *composer, const Frame *frame)
{
    Station *transition = &composer->stations[INSERT_TRANSITION];
    Station *backdrop = &composer->stations[INSERT_BACKDROP];
    uint64_t versions[4] = {0};
    for (int i = 0; i < composer->shot_count; i++)
        versions[i] = prepare_into(composer, &composer->shots[i],
                                   is_in_transition(composer) ? &transition->pictures[i] : NULL);
    if (is_in_transition(composer))
        versions[2] = prepare_into(composer, &transition->shot, NULL);
    if (backdrop->mix > 0)
        versions[3] = prepare_into(composer, &backdrop->shot, &backdrop->pictures[0]);
    memo_note(&composer->memo, versions, sizeof versions);
    memo_note(&composer->memo, (float[]){frame->mix, backdrop->mix}, 2 * sizeof(float));
    return memo_version(&composer->memo, &composer->executor.versions);
}

static void draw_under(const Composer *composer, const Target *picture, float opacity)
{
    glUseProgram(composer->under->id);
    glUniform1f(glGetUniformLocation(composer->under->id, "opacity"), opacity);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glBindSampler(0, composer->stamp->samplers[SAMPLE_EXACT]);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    glEnable(GL_BLEND);
    draw_quads(1);
    glDisable(GL_BLEND);
    glBindSampler(0, 0);
}

static void draw_looks(Composer *composer, const Frame *frame, const Target *target)
{
    const Station *transition = &composer->stations[INSERT_TRANSITION];
    const Station *backdrop = &composer->stations[INSERT_BACKDROP];
    shot_draw(is_in_transition(composer) ? &transition->shot : &composer->shots[0],
              &composer->executor, target);
    if (composer->shot_count == 2 && !is_in_transition(composer)) {
        target_fit(&composer->arriving, target->size, FORMAT_PICTURE);
        shot_draw(&composer->shots[1], &composer->executor, &composer->arriving);
        target_bind(target);
        stamp_draw(composer->stamp, &composer->arriving, &QUAD_WHOLE, SAMPLE_EXACT, frame->mix);
    }
    if (backdrop->mix > 0)
        draw_under(composer, &backdrop->pictures[0], backdrop->mix);
}

// This draws the chain as far as it has been prepared.
void composer_draw(Composer *composer, const Frame *frame, const Target *target)
{
    const Station *effect = composer->last_effect;
    if (!effect) {
        draw_looks(composer, frame, target);
        return;
    }
    shot_draw(&effect->shot, &composer->executor, target);
    if (effect->mix < 1)
        stamp_draw(composer->stamp, &effect->pictures[0], &QUAD_WHOLE, SAMPLE_EXACT,
                   1 - effect->mix);
}

// `before` is the version of the chain so far.
static uint64_t prepare_effect(Composer *composer, const Frame *frame, Station *effect,
                               uint64_t before)
{
    if (is_outdated(&effect->pictures[0], composer->size, before))
        composer_draw(composer, frame, &effect->pictures[0]);
    composer->last_effect = effect;
    uint64_t versions[] = {shot_prepare(&effect->shot, &composer->executor),
                           effect->mix < 1 ? before : 0};
    memo_note(&effect->memo, versions, sizeof versions);
    memo_note(&effect->memo, &effect->mix, sizeof effect->mix);
    return memo_version(&effect->memo, &composer->executor.versions);
}

uint64_t composer_prepare(Composer *composer, const Frame *frame, Size size, bool patient)
{
    rack_sort_out(&composer->rack);
    composer->size = size;
    composer->shot_count = line_up_frame(composer, frame, size, patient);
    composer->last_effect = NULL;
    for (int i = 0; i < INSERT_COUNT; i++)
        line_up_slot(composer, &composer->stations[i], &frame->inserts[i]);
    if (composer->shot_count == 0)
        return 0;
    uint64_t version = prepare_looks(composer, frame);
    for (int i = INSERT_FX; i < INSERT_COUNT; i++) {
        if (composer->stations[i].mix > 0)
            version = prepare_effect(composer, frame, &composer->stations[i], version);
    }
    return version;
}

static void rehearse_backdrop(Composer *composer)
{
    Target from = {0};
    Target to = {0};
    target_fit(&from, composer->size, FORMAT_PICTURE);
    target_fit(&to, (Size){4, 4}, FORMAT_PICTURE);
    target_bind_dry(&to);
    draw_under(composer, &from, 1);
    target_clear(&to);
    target_clear(&from);
    composer->under->is_primed = true;
}

void composer_prime(Composer *composer)
{
    if (!composer->under->is_primed && composer->size.width > 0)
        rehearse_backdrop(composer);
    rack_prime(&composer->rack, composer->size);
}

Executor *composer_executor(Composer *composer)
{
    return &composer->executor;
}
