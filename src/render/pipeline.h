// A look compiled, with what it has drawn. The compiler builds it; after that it belongs to the
// drawing thread.
#pragma once

#include "render/gl/program.h"
#include "render/images.h"
#include "render/memo.h"
#include "show/frame.h"

typedef struct {
    Binding binding;
    GLint location;
} ActiveUniform;

// One program of a pass: for its region, or for the outside of it.
typedef struct {
    Program *program;
    GArray *uniforms; // of ActiveUniform; textures take units in this order
} Draw;

void draw_clear(Draw *draw);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draw, draw_clear)

typedef struct {
    const Pass *pass;
    Draw draws[2];
    int draw_count;
    Target target; // the last pass draws into the caller's instead
    Target spare;  // takes turns with `target`, in a pass that reads its own last frame
    Memo memo;
} Step;

// What a shader knows of the frames that it has drawn.
typedef struct {
    uint64_t frames; // this one included
    double birth;    // the clock at the first
    double clock;    // of this one
    float delta;
    double epoch; // the real time at which the clock was 0
    struct {
        float count;
        bool has_fired;
    } * presses; // for each of the look's parameters
} Past;

typedef struct {
    Look *look;
    GPtrArray *retired; // programs that nothing uses, carried here for the drawing thread to delete
    Images *images;
    Past past;
    int step_count;
    Step steps[];
} Pipeline;

// Takes `images`.
Pipeline *pipeline_new(Look *look, Images *images);
// One with the same programs, and buffers and a past of its own.
Pipeline *pipeline_copy(const Pipeline *pipeline);
void pipeline_free(Pipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)

static inline const Binding *draw_binding(const Draw *draw, unsigned index)
{
    return &g_array_index(draw->uniforms, ActiveUniform, index).binding;
}

// With no scene, its parameters are at their defaults.
Size step_size(const Pipeline *pipeline, const Step *step, const Scene *scene, Size picture);
// Moves on to the scene's frame.
void pipeline_advance(Pipeline *pipeline, const Scene *scene);

// See program_rehearse.
void pipeline_rehearse(const Pipeline *pipeline, const Step *step, const Draw *draw, Size picture);
// Gives back the memory of its targets, and forgets its past.
void pipeline_release_targets(Pipeline *pipeline);
