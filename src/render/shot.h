// The one executor, which runs the passes of every look, effect and transition.
#pragma once

#include "render/masks.h"
#include "render/pipeline.h"

// What the pipelines of one renderer share.
typedef struct {
    uint64_t versions;
    bool never_skips;
    // If given, hears of each pass that runs, and how long it took.
    void (*on_pass)(void *user, const char *name, double seconds);
    // If given, hears whose pass is next, once all that came before it has been drawn.
    void (*before_pass)(void *user, const Look *look);
    void *user;
} Executor;

// A scene, ready to draw.
typedef struct {
    Pipeline *pipeline;
    const Scene *scene;
    const Mask *words[WORD_ROLES];
    const Target *pictures[2]; // for an effect or a transition, each with its content
    Size size;
} Shot;

// For a trial: draws any one step into a target of the caller's.
void shot_draw_step(const Shot *shot, const Step *step, const Executor *executor,
                    const Target *target);

// Call once a frame. Runs those of the passes before the last whose inputs have changed. Returns
// the version of the picture that the last would draw.
uint64_t shot_prepare(const Shot *shot, Executor *executor);
void shot_draw(const Shot *shot, Executor *executor, const Target *target);
