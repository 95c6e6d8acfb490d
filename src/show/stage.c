#include "show/stage.h"

#include "show/ease.h"

static const double HURRIED_LENGTH = 0.25; // seconds for a whole transition, once hurried
static const double SHORTEST_LENGTH = 0.1;
static const double UNSEEN = 0.002; // a blend below this has shown nothing of the new word

enum { LOOK, CROSSFADE, LOOK_NEXT, PARAM_COUNT };

static void next_look(void *owner, const Event *event G_GNUC_UNUSED)
{
    param_step_choice(((Stage *)owner)->look);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [LOOK] = {"/look", PARAM_CHOICE, PARAM_SAVED | PARAM_ON_BEAT, .help = "The look"},
    [LOOK_NEXT] = {"/look/next", PARAM_TRIGGER, PARAM_ON_BEAT, .act = next_look,
        .help = "Go to the next look"},
    [CROSSFADE] = {"/crossfade_sec", PARAM_FLOAT, PARAM_SAVED, 0, 20, INITIAL(0.6),
        .help = "Seconds from one look to another"},
};
// clang-format on

void stage_init(Stage *stage, Registry *registry, Walk *walk, const Lettering *lettering,
                const Modulation *modulation)
{
    Param *params[PARAM_COUNT];
    registry_declare_table(registry, "", PARAMS, PARAM_COUNT, stage, params);
    *stage = (Stage){.look = params[LOOK],
                     .crossfade_sec = params[CROSSFADE],
                     .walk = walk,
                     .lettering = lettering,
                     .modulation = modulation,
                     .asked = -INFINITY,
                     .wait_until = INFINITY};
    stage->look->worth_saving = true;
}

static void layer_clear(Layer *layer)
{
    word_spec_clear(&layer->from);
    word_spec_clear(&layer->to);
    *layer = (Layer){0};
}

void stage_clear(Stage *stage)
{
    layer_clear(&stage->front);
    layer_clear(&stage->leaving);
}

static WordSpec wanted_word(const Stage *stage, const LookState *look)
{
    return lettering_choose(stage->lettering, look, stage->walk->params[WALK_WORD]->value.text);
}

static void aim_at(Stage *stage, const WordSpec *word)
{
    word_spec_clear(&stage->front.to);
    stage->front.to = word_spec_copy(word);
    stage->serial = stage->walk->serial;
}

// Puts a look on with its word and palette already there.
static void place(Stage *stage, LookState *look, double now, double swap)
{
    walk_settle(stage->walk, look);
    layer_clear(&stage->front);
    stage->front.look = look;
    stage->front.words = (Timeline){.start = now, .swap = now, .end = now};
    WordSpec word = wanted_word(stage, look);
    aim_at(stage, &word);
    palettes_settle(&look->palettes, now, &stage->front.words);
    stage->landed = tempo_mark(stage->modulation->tempo, swap);
}

static void wait_for(Stage *stage, Timeline *running, Moment at)
{
    double left = HURRIED_LENGTH * (1 - timeline_progress(running, at.now));
    if (at.land > at.now)
        left = fmin(left, (at.land - at.now) / 2);
    timeline_hurry(running, at.now, at.now + left);
    stage->wait_until = running->end;
    stage->wish_land = at.land;
}

static void change_look(Stage *stage, LookState *wanted, Moment at)
{
    if (at.now < stage->crossfade.end && timeline_blend(&stage->crossfade, at.now) >= UNSEEN) {
        wait_for(stage, &stage->crossfade, at);
        return;
    }
    if (at.now >= stage->crossfade.end) {
        layer_clear(&stage->leaving);
        stage->leaving = stage->front;
        stage->front = (Layer){0};
    }
    if (wanted == stage->leaving.look) { // called off before anything showed
        layer_clear(&stage->front);
        stage->front = stage->leaving;
        stage->leaving = (Layer){0};
        stage->crossfade = (Timeline){0};
        stage_settle(stage, wanted, at);
        return;
    }
    double now = at.now;
    double seconds = live_number(stage->modulation, stage->crossfade_sec, now);
    if (stage->next_crossfade > 0) // a fade starts on the beat, along with the patch's numbers
        at = (Moment){.now = fmax(now, at.land), .land = NAN};
    stage->crossfade =
        timeline_begin(shape_even(stage->next_crossfade > 0 ? stage->next_crossfade : seconds), at);
    place(stage, wanted, now, stage->crossfade.swap);
}

// The look's transition, shortened to fit when words come faster than it.
static Shape fitted_shape(const Stage *stage, Moment at)
{
    Shape shape = look_state_word_shape(stage->front.look, stage->modulation, at.now);
    // Off the beat, one quick word is as likely a correction as a rhythm: shorten by halves.
    double room =
        isnan(at.land) ? fmax(at.now - stage->asked, stage->length / 2) : at.land - stage->asked;
    double scale = fmin(fmax(room, SHORTEST_LENGTH) / (shape.rise + shape.fall), 1);
    return (Shape){shape.rise * scale, shape.fall * scale, shape.blend * scale};
}

// Returns false if the word has to wait.
static bool change_word(Stage *stage, const WordSpec *word, Moment at)
{
    Layer *layer = &stage->front;
    bool is_running = at.now < layer->words.end;
    if (is_running && timeline_blend(&layer->words, at.now) >= UNSEEN) {
        wait_for(stage, &layer->words, at);
        return false;
    }
    if (!is_running) {
        Shape shape = fitted_shape(stage, at);
        layer->words = timeline_begin(shape, at);
        word_spec_clear(&layer->from);
        layer->from = word_spec_copy(&layer->to);
        stage->asked = isnan(at.land) ? at.now : at.land;
        stage->length = shape.rise + shape.fall;
        stage->landed = tempo_mark(stage->modulation->tempo, layer->words.swap);
    }
    aim_at(stage, word);
    return true;
}

static void settle_front(Stage *stage, Moment at)
{
    LookState *look = stage->front.look;
    walk_settle(stage->walk, look);
    WordSpec word = wanted_word(stage, look);
    if (stage->serial == stage->walk->serial && word_spec_equal(&word, &stage->front.to)) {
        double seconds = live_number(stage->modulation, look->params[LOOK_BLEND_SEC], at.now);
        Timeline alone = timeline_begin(shape_even(seconds), at);
        palettes_settle(&look->palettes, at.now, &alone);
    } else if (change_word(stage, &word, at)) {
        palettes_settle(&look->palettes, at.now, &stage->front.words);
    }
}

void stage_settle(Stage *stage, LookState *wanted, Moment at)
{
    if (isfinite(stage->wait_until) && isnan(at.land))
        at.land = stage->wish_land;
    stage->wait_until = INFINITY;

    if (!stage->front.look || (at.instant && wanted->is_ready)) {
        if (!stage->front.look)
            stage->since = at.now;
        stage->crossfade = (Timeline){0};
        place(stage, wanted, at.now, at.now);
        stage->front.look = wanted->is_ready ? wanted : NULL;
    } else if (wanted != stage->front.look && wanted->is_ready) {
        change_look(stage, wanted, at);
    } else {
        settle_front(stage, at);
    }
    if (isinf(stage->wait_until))
        stage->next_crossfade = 0;
}

double stage_lead(const Stage *stage, double land)
{
    if (!stage->front.look || isinf(land))
        return 0;
    return fitted_shape(stage, (Moment){.now = land, .land = land}).rise;
}

static Scene *layer_evaluate(const Stage *stage, const Layer *layer, double time,
                             const Inputs *inputs, bool still)
{
    const Modulation *modulation = stage->modulation;
    Scene *scene = look_state_evaluate(layer->look, modulation, time, still);
    const WordSpec *from = time < layer->words.end ? &layer->from : &layer->to;
    scene->from = lettering_place(stage->lettering, layer->look, modulation, from, time);
    scene->to = lettering_place(stage->lettering, layer->look, modulation, &layer->to, time);

    scene->inputs = *inputs;
    scene->inputs.progress = (float)timeline_progress(&layer->words, time);
    scene->inputs.word_blend = (float)timeline_blend(&layer->words, time);
    if (layer->look->look->transition == TRANSITION_DISPERSE)
        scene->inputs.disperse =
            fmaxf(inputs->disperse, (float)timeline_pulse(&layer->words, time));
    return scene;
}

void stage_evaluate(const Stage *stage, double time, const Inputs *inputs, bool still, Frame *frame)
{
    frame->mix = (float)timeline_blend(&stage->crossfade, time);
    if (stage->front.look)
        frame->scene = layer_evaluate(stage, &stage->front, time, inputs, still);
    if (time < stage->crossfade.end)
        frame->leaving = layer_evaluate(stage, &stage->leaving, time, inputs, still);
}
