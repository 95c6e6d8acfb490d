#include "show/stage.h"

static const double HURRIED_LENGTH = 0.25; // seconds for a whole transition, once hurried
static const double SHORTEST_WAIT = 0.04;  // for a wish whose beat has come already
static const double SHORTEST_LENGTH = 0.1;
static const double SAME_LINE = 0.02; // seconds; no two lines of a cycle are closer
static const double UNSEEN = 0.002;   // a blend below this has shown nothing of the new word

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

// Gives the front look its word and palette with no transition.
static void place(Stage *stage, double now)
{
    Layer *front = &stage->front;
    walk_settle(stage->walk, front->look);
    front->words = (Timeline){.start = now, .swap = now, .end = now};
    WordSpec word = wanted_word(stage, front->look);
    aim_at(stage, &word);
    palettes_show(&front->look->palettes, now, &front->words);
}

static void mark_landing(Stage *stage, double time)
{
    stage->landed = tempo_mark(stage->modulation->tempo, time);
}

// Whether a transition is running that has shown nothing of where it is going.
static bool is_unseen(const Timeline *timeline, double now)
{
    return now < timeline->end && timeline_blend(timeline, now) < UNSEEN;
}

// Whether a wish has to wait for `running`, which is then hurried to the pace of one that takes
// `length` in all.
static bool must_wait(Stage *stage, Timeline *running, double length, Moment at)
{
    if (at.now >= running->end || is_unseen(running, at.now))
        return false;
    double left = length * (1 - timeline_progress(running, at.now));
    if (!isnan(at.land))
        left = fmin(left, at.land > at.now ? (at.land - at.now) / 2 : SHORTEST_WAIT);
    timeline_hurry(running, at.now, at.now + left);
    if (at.now >= running->end)
        return false;
    stage->wait_until = running->end;
    stage->wish_land = at.land;
    return true;
}

static Timeline begin_crossfade(const Stage *stage, Moment at)
{
    if (stage->next_crossfade <= 0) {
        double seconds = live_number(stage->modulation, stage->crossfade_sec, at.now);
        return timeline_begin(shape_even(seconds), at);
    }
    // A patch's fade starts on the beat and lasts for beats, along with its numbers.
    at.land = fmax(at.now, at.land) + stage->next_crossfade / 2;
    return timeline_begin(shape_even(stage->next_crossfade), at);
}

static void swap_layers(Stage *stage)
{
    Layer front = stage->front;
    stage->front = stage->leaving;
    stage->leaving = front;
}

static void change_look(Stage *stage, LookState *wanted, Moment at)
{
    if (at.now >= stage->crossfade.end)
        swap_layers(stage);
    layer_clear(&stage->front);
    stage->front.look = wanted;
    stage->crossfade = begin_crossfade(stage, at);
    place(stage, at.now);
    mark_landing(stage, stage->next_crossfade > 0 ? stage->crossfade.start : stage->crossfade.swap);
}

// The most seconds that a word may take, so that it fits when words come faster than that.
static double room_for_word(const Stage *stage, Moment at)
{
    if (stage->is_cycling)
        return INFINITY;
    double between_lines = at.land - stage->asked;
    if (between_lines > SAME_LINE)
        return at.land > at.now ? between_lines : fmax(between_lines, SHORTEST_LENGTH);
    // Off the beat, one quick word is as likely a correction as a rhythm: shorten by halves.
    return fmax(fmax(at.now - stage->asked, stage->length / 2), SHORTEST_LENGTH);
}

static Shape fitted_shape(const Stage *stage, double time, double room)
{
    return shape_fitted(look_state_word_shape(stage->front.look, stage->modulation, time), room);
}

static void change_word(Stage *stage, const WordSpec *word, Moment at)
{
    Layer *front = &stage->front;
    if (at.now < front->words.end) { // unseen, so it can be turned to this word
        timeline_aim(&front->words, at);
    } else {
        Shape shape = fitted_shape(stage, at.now, room_for_word(stage, at));
        front->words = timeline_begin(shape, at);
        word_spec_clear(&front->from);
        front->from = word_spec_copy(&front->to);
        stage->length = shape.rise + shape.fall;
    }
    stage->asked = stage->is_cycling ? -INFINITY : isnan(at.land) ? at.now : at.land;
    mark_landing(stage, isnan(at.land) ? front->words.swap : at.land);
    aim_at(stage, word);
    palettes_show(&front->look->palettes, at.now, &front->words);
}

static void change_palette(Stage *stage, Moment at)
{
    LookState *look = stage->front.look;
    double seconds = live_number(stage->modulation, look->params[LOOK_BLEND_SEC], at.now);
    Timeline alone = timeline_begin(shape_even(seconds), at);
    palettes_show(&look->palettes, at.now, &alone);
}

static void settle_front(Stage *stage, Moment at)
{
    LookState *look = stage->front.look;
    walk_settle(stage->walk, look);
    WordSpec word = wanted_word(stage, look);
    // Faster than it was, so that a stream of words catches up.
    double hurried = CLAMP(stage->length / 2, SHORTEST_LENGTH, HURRIED_LENGTH);
    if (stage->serial == stage->walk->serial && word_spec_equal(&word, &stage->front.to))
        change_palette(stage, at);
    else if (!must_wait(stage, &stage->front.words, hurried, at))
        change_word(stage, &word, at);
}

// Before anything has been shown, and when nothing is to move.
static void cut_to(Stage *stage, LookState *wanted, double now)
{
    if (!stage->front.look)
        stage->since = now;
    stage->crossfade = (Timeline){0};
    layer_clear(&stage->leaving);
    stage->front.look = wanted;
    place(stage, now);
    mark_landing(stage, now);
    if (!wanted->is_ready)
        stage->front.look = NULL;
}

static void settle_look(Stage *stage, LookState *wanted, Moment at)
{
    bool is_hidden = is_unseen(&stage->crossfade, at.now); // the front look, that is
    if (wanted == stage->front.look && is_hidden) {
        place(stage, at.now);
    } else if (wanted == stage->front.look) {
        settle_front(stage, at);
    } else if (wanted == stage->leaving.look && is_hidden) { // called off
        swap_layers(stage);
        stage->crossfade = (Timeline){0};
        settle_front(stage, at);
    } else if (!must_wait(stage, &stage->crossfade, HURRIED_LENGTH, at)) {
        change_look(stage, wanted, at);
    }
}

void stage_settle(Stage *stage, LookState *wanted, Moment at)
{
    if (isfinite(stage->wait_until) && isnan(at.land))
        at.land = stage->wish_land;
    stage->wait_until = INFINITY;
    if (stage->front.look && !wanted->is_ready)
        wanted = stage->front.look;

    if (!stage->front.look || at.instant)
        cut_to(stage, wanted, at.now);
    else
        settle_look(stage, wanted, at);
    stage->is_cycling = false;
    if (isinf(stage->wait_until))
        stage->next_crossfade = 0;
}

void stage_shift(Stage *stage, const Shift *shift)
{
    layer_shift(&stage->front, shift);
    layer_shift(&stage->leaving, shift);
    timeline_shift(&stage->crossfade, shift);
    stage->wish_land = shift_time(shift, stage->wish_land);
    stage->asked = shift_time(shift, stage->asked);
}

double stage_next_settle(const Stage *stage, double settled)
{
    return fmin(stage->wait_until, fmin(layer_next_settle(&stage->front, settled),
                                        layer_next_settle(&stage->leaving, settled)));
}

double stage_word_start_for(const Stage *stage, double land)
{
    if (!stage->front.look)
        return land;
    Moment in_good_time = {.now = -INFINITY, .land = land};
    return land - fitted_shape(stage, land, room_for_word(stage, in_good_time)).rise;
}

double stage_look_start_for(const Stage *stage, double land)
{
    return land - live_number(stage->modulation, stage->crossfade_sec, land) / 2;
}

Moment stage_next_step(const Stage *stage, double now)
{
    if (!stage->front.look || isfinite(stage->wait_until))
        return (Moment){.now = INFINITY, .land = NAN};
    double rest = fmax(stage->front.words.end, stage->crossfade.end);
    Moment step = walk_next_step(stage->walk, stage->modulation, now, rest, stage->landed);
    if (!isnan(step.land))
        step.now = stage_word_start_for(stage, step.land);
    return step;
}

void stage_step(Stage *stage, Moment at)
{
    walk_step(stage->walk, 1);
    stage->is_cycling = isnan(at.land);
    if (!stage->is_cycling) // even if the word has to wait, so that each line steps once
        mark_landing(stage, at.land);
}

bool stage_shows(const Stage *stage, const LookState *look, double time)
{
    return look == stage->walk->look ||
           (look == stage->leaving.look && time < stage->crossfade.end);
}

bool stage_has_moving_rate(const Stage *stage, double time)
{
    return look_state_has_moving_rate(stage->walk->look, stage->modulation, time) ||
           (time < stage->crossfade.end &&
            look_state_has_moving_rate(stage->leaving.look, stage->modulation, time));
}

void stage_evaluate(const Stage *stage, double time, const Inputs *inputs, bool still, Frame *frame)
{
    frame->mix = (float)timeline_blend(&stage->crossfade, time);
    if (stage->front.look)
        frame->scene =
            layer_evaluate(&stage->front, stage->lettering, stage->modulation, time, inputs, still);
    if (time < stage->crossfade.end)
        frame->leaving = layer_evaluate(&stage->leaving, stage->lettering, stage->modulation, time,
                                        inputs, still);
}
