// A look compiled, and the one executor that runs every look's passes. The compiler builds it;
// after that it belongs to the drawing thread.
#pragma once

#include "render/masks.h"
#include "render/memo.h"
#include "render/program.h"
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
    Memo memo;
} Step;

typedef struct {
    Look *look;
    GPtrArray *retired; // programs that nothing uses, carried here for the drawing thread to delete
    int step_count;
    Step steps[];
} Pipeline;

// What the pipelines of one renderer share.
typedef struct {
    uint64_t versions;
    bool never_skips;
    // If given, hears of each pass that runs, and how long it took.
    void (*on_pass)(void *user, const char *name, double seconds);
    void *user;
} Executor;

// A scene, ready to draw.
typedef struct {
    Pipeline *pipeline;
    const Scene *scene;
    const Mask *words[WORD_ROLES];
    Size size;
} Shot;

Pipeline *pipeline_new(Look *look);
void pipeline_free(Pipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)

// See program_rehearse.
void pipeline_rehearse(const Pipeline *pipeline, const Step *step, const Draw *draw, Size picture);
// Gives back the memory of its targets.
void pipeline_release_targets(Pipeline *pipeline);

// Runs those of the passes before the last whose inputs have changed. Returns the version of the
// picture that the last would draw.
uint64_t shot_prepare(const Shot *shot, Executor *executor);
void shot_draw(const Shot *shot, Executor *executor, const Target *target);
