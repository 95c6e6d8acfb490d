#include "render/renderer.h"

#include "render/output/notice.h"
#include "render/output/projection.h"

#include <glsl/test_card.frag.h>

// In place of the composer's versions.
#define VERSION_TEST_CARD UINT64_MAX

struct Renderer {
    Composer *composer;
    Stamp stamp;
    Notice notice;
    Softener *softener;
    Program *test_card;
    Target picture; // for one that cannot go straight to the target
    Memo memo;
    uint64_t versions;
    GLuint vertex_array;
};

Renderer *renderer_new(const char *const *font_folders, Report *report)
{
    Renderer *renderer = g_new0(Renderer, 1);
    renderer->vertex_array = vertex_array_new();
    stamp_init(&renderer->stamp);
    notice_init(&renderer->notice, report);
    renderer->composer = composer_new(font_folders, report, &renderer->stamp);
    renderer->softener = softener_new(&renderer->stamp);
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    composer_free(renderer->composer);
    softener_free(renderer->softener);
    stamp_clear(&renderer->stamp);
    notice_clear(&renderer->notice);
    g_clear_pointer(&renderer->test_card, program_unref);
    target_clear(&renderer->picture);
    memo_clear(&renderer->memo);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    g_free(renderer);
}

Composer *renderer_composer(Renderer *renderer)
{
    return renderer->composer;
}

Softener *renderer_softener(Renderer *renderer)
{
    return renderer->softener;
}

void renderer_rehearse(Renderer *renderer, Size size)
{
    stamp_rehearse(&renderer->stamp, size);
}

static void draw_test_card(Renderer *renderer, const Target *target)
{
    if (!renderer->test_card)
        renderer->test_card = program_new_builtin(glsl_test_card_frag);
    GLuint id = renderer->test_card->id;
    target_bind(target);
    glUseProgram(id);
    glUniform2f(glGetUniformLocation(id, "resolution"), (float)target->size.width,
                (float)target->size.height);
    draw_quads(1);
}

static void draw_picture(Renderer *renderer, const Frame *frame, const Projection *projection,
                         const Target *target)
{
    const Target *picture = projection->is_direct ? target : &renderer->picture;
    if (!projection->is_direct)
        target_fit(&renderer->picture, projection->picture, FORMAT_PICTURE);
    if (frame->output.shows_test_card)
        draw_test_card(renderer, picture);
    else
        composer_draw(renderer->composer, frame, picture);
    target_bind(target);
    if (!projection->is_direct) {
        glClear(GL_COLOR_BUFFER_BIT);
        stamp_draw(&renderer->stamp, picture, &projection->quad, projection->sampling, 1);
    }
    stamp_dim(&renderer->stamp, frame->level);
}

static uint64_t version_of(Renderer *renderer, const Frame *frame, const Projection *projection,
                           uint64_t picture, const Mask *notice)
{
    Memo *memo = &renderer->memo;
    uint64_t parts[] = {picture, notice ? notice->version : 0, projection->picture.width,
                        projection->picture.height};
    memo_note(memo, parts, sizeof parts);
    memo_note(memo, &projection->quad, sizeof projection->quad);
    memo_note(memo, &frame->level, sizeof frame->level);
    if (softener_is_engaged(renderer->softener))
        memo_note(memo, &renderer->versions, sizeof renderer->versions);
    return memo_version(memo, &renderer->versions);
}

bool renderer_draw(Renderer *renderer, const Frame *frame, Target *target, bool patient)
{
    Projection projection = projection_of(&frame->output.geometry, target->size, frame->scale);
    uint64_t picture = composer_prepare(renderer->composer, frame, projection.picture, patient);
    if (frame->output.shows_test_card && frame->level > 0)
        picture = VERSION_TEST_CARD;
    bool is_waiting_for_word = !picture && frame->scene && frame->level > 0;
    if (is_waiting_for_word && target->content)
        return false;
    const Mask *notice = notice_prepare(&renderer->notice, frame->notice, target->size, patient);
    uint64_t version = version_of(renderer, frame, &projection, picture, notice);
    if (target->content == version)
        return false;
    target->content = version;

    if (picture) {
        draw_picture(renderer, frame, &projection, target);
    } else {
        target_bind(target);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    softener_apply(renderer->softener, frame, target, projection.bounds);
    target_bind(target);
    if (notice)
        notice_draw(&renderer->notice, notice);
    return true;
}

bool renderer_is_softening(const Renderer *renderer)
{
    return softener_is_engaged(renderer->softener);
}
