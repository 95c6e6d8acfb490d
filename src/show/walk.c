#include "show/walk.h"

#include <math.h>
#include <string.h>

static const double FINEST_CYCLE = 0.125; // beats

static void move_to(Walk *walk, int index)
{
    walk->index = index;
    walk->has_warned = false;
    entry_clear(&walk->entry);
    if (index >= 0)
        entry_parse(walk->list->pdata[index], &walk->entry, NULL);
}

static void step_to(Walk *walk, int index, int step)
{
    move_to(walk, index);
    walk->params[WALK_WORD]->is_set = false;
    walk->params[CYCLE_PALETTE]->is_set = false;
    walk->params[CYCLE_PLACE]->is_set = false;
    walk->steps += step;
    walk->serial++;
}

void walk_step(Walk *walk, int step)
{
    unsigned count = walk->list->len;
    if (param_is_on(walk->params[CYCLE_SHUFFLE])) {
        unsigned seed = (unsigned)param_number(walk->params[CYCLE_SEED]);
        step_to(walk, deck_deal(&walk->deck, count, walk->index, step, seed), step);
    } else {
        step_to(walk, wrap_index(MAX(walk->index + step, -1), count), step);
    }
}

static void take_over(void *owner, const Event *event G_GNUC_UNUSED)
{
    param_set_number(((Walk *)owner)->params[CYCLE_ON], 0);
}

static void next(void *owner, const Event *event)
{
    walk_step(owner, 1);
    take_over(owner, event);
}

static void prev(void *owner, const Event *event)
{
    walk_step(owner, -1);
    take_over(owner, event);
}

static void jump(void *owner, const Event *event)
{
    Walk *walk = owner;
    int index = (int)fmin(event->value->number[0], walk->list->len - 1);
    if (index != walk->index || walk->params[WALK_WORD]->is_set)
        step_to(walk, index, index - MAX(walk->index, 0));
    walk->params[WALK_INDEX]->is_set = false;
    take_over(owner, event);
}

static void go(void *owner, const Event *event)
{
    Walk *walk = owner;
    // With nothing ever cued, a stray press must not clear the stage.
    if (walk->params[WALK_CUE]->is_set) {
        param_set(walk->params[WALK_WORD], &walk->params[WALK_CUE]->value);
        take_over(owner, event);
    }
}

// Any look's will do, since its look may still be compiling or waiting for the beat.
static bool vet_palette(void *owner, const Event *event, GError **error)
{
    const char *name = event->value->text;
    FOR_EACH_PARAM (param, ((Walk *)owner)->registry->params) {
        if (param->spec.type == PARAM_CHOICE && g_str_has_suffix(param->spec.address, "/palette") &&
            names_find(param->choices, name) >= 0)
            return true;
    }
    return !*name || error_set(error, "no look has a palette \"%s\"", name);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [WALK_WORD] = {"/word", PARAM_TEXT, PARAM_SAVED | PARAM_ON_BEAT, .check = entry_check_word,
        .act = take_over, .help = "Show this word, and stop the cycle; empty clears the stage"},
    [WALK_NEXT] = {"/word/next", PARAM_TRIGGER, PARAM_ON_BEAT, .act = next,
        .help = "Show the next word of the list, and stop the cycle"},
    [WALK_PREV] = {"/word/prev", PARAM_TRIGGER, PARAM_ON_BEAT, .act = prev,
        .help = "Show the word before, and stop the cycle"},
    [WALK_INDEX] = {"/word/index", PARAM_INT, PARAM_ON_BEAT, 0, TEXTS_LIMIT - 1, .act = jump,
        .help = "Show this word of the list, from 0, and stop the cycle"},
    [WALK_CUE] = {"/word/cue", PARAM_TEXT, .check = entry_check_word,
        .help = "A word to have ready, unseen"},
    [WALK_GO] = {"/word/go", PARAM_TRIGGER, PARAM_ON_BEAT, .act = go,
        .help = "Show the cued word, and stop the cycle"},
    [WALK_WORDS] = {"/words", PARAM_TEXTS, PARAM_SAVED, .check = entry_check,
        .help = "The list of words; empty means the look's own"},
    [CYCLE_ON] = {"/cycle/on", PARAM_BOOL, PARAM_SAVED, INITIAL(1),
        .help = "Walk the list automatically"},
    [CYCLE_BEATS] = {"/cycle/beats", PARAM_FLOAT, PARAM_SAVED | PARAM_FIXED, 0, 64,
        .help = "Beats from one word to the next; 0 means the look's hold time"},
    [CYCLE_SHUFFLE] = {"/cycle/shuffle", PARAM_BOOL, PARAM_SAVED,
        .help = "Walk in a shuffled order"},
    [CYCLE_SEED] = {"/cycle/seed", PARAM_INT, PARAM_SAVED, 0, 9999,
        .help = "Which shuffled order"},
    [CYCLE_PALETTE] = {"/cycle/palette", PARAM_TEXT, PARAM_SAVED, .vet = vet_palette,
        .help = "The palette that the walk has reached; it goes on from there"},
    [CYCLE_PLACE] = {"/cycle/place", PARAM_INT, PARAM_SAVED | PARAM_FIXED, 0, TEXTS_LIMIT - 1,
        .help = "Noted in a patch: which entry the word is, from 0, in a list that repeats it"},
};
// clang-format on

void walk_init(Walk *walk, Registry *registry, Report *report)
{
    *walk = (Walk){.registry = registry, .report = report, .list = names_new(), .index = -1};
    registry_declare_table(registry, "", PARAMS, WALK_PARAMS, walk, walk->params);
}

void walk_clear(Walk *walk)
{
    g_ptr_array_unref(walk->list);
    entry_clear(&walk->entry);
    deck_clear(&walk->deck);
}

static bool has_word_at(const GPtrArray *list, int index, const char *text)
{
    g_auto(Entry) entry = {0};
    return index >= 0 && index < (int)list->len && g_str_has_prefix(list->pdata[index], text) &&
           entry_parse(list->pdata[index], &entry, NULL) && strcmp(entry.text, text) == 0;
}

// At `likely` if it is there, or else its first place; or -1.
static int find_word(const GPtrArray *list, const char *text, int likely)
{
    if (has_word_at(list, likely, text))
        return likely;
    for (int i = 0; i < (int)list->len; i++) {
        if (has_word_at(list, i, text))
            return i;
    }
    return -1;
}

static void settle_place(Walk *walk)
{
    const Param *place = walk->params[CYCLE_PLACE];
    int index = (int)param_number(place);
    if (place->is_set && index != walk->index &&
        has_word_at(walk->list, index, param_text(walk->params[WALK_WORD])))
        move_to(walk, index);
}

// Returns whether the walk has had to start again.
static bool settle_list(Walk *walk, const Look *look)
{
    GPtrArray *words = walk->params[WALK_WORDS]->value.texts;
    g_autoptr(GPtrArray) before = walk->list;
    walk->list = g_ptr_array_ref(words->len ? words : look->words);
    if (!walk->restart && names_equal(before, walk->list))
        return false;

    // A list that was only edited keeps its place.
    const Param *word = walk->params[WALK_WORD];
    bool keeps = word->is_set || !walk->restart;
    int found =
        keeps ? find_word(walk->list, param_text(word), walk->restart ? -1 : walk->index) : -1;
    move_to(walk, word->is_set ? found : MAX(found, 0));
    deck_clear(&walk->deck);
    return walk->restart || (found < 0 && !word->is_set);
}

static void settle_palette(Walk *walk, LookState *look, bool afresh)
{
    Palettes *palettes = &look->palettes;
    Param *reached = walk->params[CYCLE_PALETTE];
    const char *named = walk->entry.palette;
    if (look != walk->look)
        walk->has_warned = false;
    if (named && palettes->choice && !palettes_has(palettes, named) && !walk->has_warned) {
        g_autofree char *message = g_strdup_printf("\"%s\": the look %s has no palette \"%s\"",
                                                   walk->entry.text, look->look->name, named);
        report_mishap(walk->report, message);
        walk->has_warned = true;
    }
    const char *walked = palettes_step(palettes, afresh ? "" : param_text(reached), walk->steps);
    const char *name = palettes_has(palettes, named) ? named : walked;
    param_follow_text(reached, name);
    if (palettes_has(palettes, param_text(reached)))
        name = param_text(reached);
    if (palettes->choice)
        param_follow_text(palettes->choice, name);
}

bool walk_needs_saved(const Walk *walk, const Param *param)
{
    bool is_place = param == walk->params[CYCLE_PLACE];
    if (!(is_place || param == walk->params[CYCLE_PALETTE]) || !walk->look ||
        param_is_on(walk->params[CYCLE_ON]))
        return false;
    // A load looks the word up in the list, even one that was sent.
    const char *word = param_text(walk->params[WALK_WORD]);
    int found = find_word(walk->list, word, walk->index);
    if (is_place)
        return found != find_word(walk->list, word, -1);
    g_auto(Entry) entry = {0};
    if (found >= 0)
        entry_parse(walk->list->pdata[found], &entry, NULL);
    const Palettes *palettes = &walk->look->palettes;
    const char *on_load =
        palettes_has(palettes, entry.palette) ? entry.palette : palettes_step(palettes, "", 0);
    return g_strcmp0(param_text(param), on_load) != 0;
}

void walk_settle(Walk *walk, LookState *look)
{
    bool afresh = settle_list(walk, look->look) || look != walk->look;
    Param *word = walk->params[WALK_WORD];
    settle_place(walk);
    if (walk->index < 0 && !word->is_set)
        move_to(walk, 0);
    if (walk->index >= 0) {
        param_follow_text(word, walk->entry.text);
        param_follow_number(walk->params[WALK_INDEX], walk->index);
        param_follow_number(walk->params[CYCLE_PLACE], walk->index);
    }
    settle_palette(walk, look, afresh);

    word->worth_saving = !param_is_on(walk->params[CYCLE_ON]) && walk->index > 0;
    walk->params[CYCLE_ON]->worth_saving = word->is_set;
    walk->look = look;
    walk->steps = 0;
    walk->restart = false;
}

Footing walk_footing(const Walk *walk)
{
    return (Footing){walk->index, walk->params[WALK_WORD]->is_set,
                     value_copy(&walk->params[CYCLE_PALETTE]->value)};
}

void walk_go_to(Walk *walk, const Footing *footing)
{
    if (footing->index < -1 || footing->index >= (int)walk->list->len)
        return;
    move_to(walk, footing->index);
    walk->params[WALK_WORD]->is_set &= footing->word_was_sent;
    param_follow(walk->params[CYCLE_PALETTE], &footing->palette);
}

static bool has_somewhere_to_go(const Walk *walk)
{
    return walk->list->len > 1 || walk->params[WALK_WORD]->is_set || walk->look->palettes.choice;
}

static double hold_seconds(const Walk *walk, const Entry *entry, const Modulation *modulation,
                           double rest)
{
    if (entry->hold > 0)
        return entry->hold_in_beats ? tempo_seconds(modulation->tempo, entry->hold) : entry->hold;
    const Value *scale = &walk->look->params[LOOK_HOLD_SCALE]->value;
    return live_number(modulation, walk->look->params[LOOK_HOLD_MS], rest) / 1000 *
           scale->number[MAX(walk->index, 0) % scale->count];
}

// The grid that an entry's own hold ends on: the beat, or as much finer as the hold or cycle needs.
static double grid_for_hold(const Entry *entry, double every)
{
    double grid = fmin(every, 1);
    while (entry->hold_in_beats && grid / 2 >= FINEST_CYCLE && fmod(entry->hold, grid) > 0)
        grid /= 2;
    return grid;
}

Moment walk_next_step(const Walk *walk, const Modulation *modulation, double now, double rest,
                      Mark last)
{
    if (!param_is_on(walk->params[CYCLE_ON]) || !has_somewhere_to_go(walk))
        return (Moment){.now = INFINITY, .land = NAN};
    const Entry *entry = walk->params[WALK_WORD]->is_set ? &(Entry){0} : &walk->entry;
    double hold = hold_seconds(walk, entry, modulation, rest);
    double every = param_number(walk->params[CYCLE_BEATS]);
    const Tempo *tempo = modulation->tempo;
    if (every <= 0)
        return (Moment){.now = rest + hold, .land = NAN};
    if (tempo->stopped)
        return (Moment){.now = INFINITY, .land = NAN};

    // The line nearest to where the hold ends, but never one close after the last.
    every = fmax(every, FINEST_CYCLE);
    double grid = entry->hold > 0 ? grid_for_hold(entry, every) : every;
    double beats = entry->hold > 0 ? hold / tempo_seconds(tempo, 1) : every;
    last.beat += fmax(beats, grid) - grid / 2;
    double land = tempo_time_of(tempo, tempo_next_line(tempo, now, grid, last));
    return (Moment){.now = land, .land = land};
}
