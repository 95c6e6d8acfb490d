#include "show/inserts.h"

#include "show/ease.h"
#include "show/fade.h"

#include <string.h>

static const char *const EMPTY[] = {NO_SHADER, NULL};

static void step(Param *shader, int steps)
{
    int index = wrap_index(param_choice(shader) + steps, shader->choices->len);
    param_set_text(shader, shader->choices->pdata[index]);
}

static void next(void *insert, const Event *event G_GNUC_UNUSED)
{
    step(((Insert *)insert)->controls[INSERT_SHADER], 1);
}

static void previous(void *insert, const Event *event G_GNUC_UNUSED)
{
    step(((Insert *)insert)->controls[INSERT_SHADER], -1);
}

// clang-format off
static const ParamSpec CONTROLS[] = {
    [INSERT_SHADER] = {"/shader", PARAM_CHOICE, PARAM_SAVED, .choices = EMPTY},
    [INSERT_NEXT] = {"/shader/next", PARAM_TRIGGER, .act = next, .help = "Take the next shader"},
    [INSERT_PREV] = {"/shader/prev", PARAM_TRIGGER, .act = previous,
        .help = "Take the shader before"},
    [INSERT_MIX] = {"/mix", PARAM_FLOAT, PARAM_SAVED, 0, 1, INITIAL(1),
        .help = "How much of the shader is seen"},
    [INSERT_BYPASS] = {"/bypass", PARAM_BOOL, PARAM_SAVED,
        .help = "Leave the shader out, and forget what it has built up"},
};
// clang-format on

static const char *const PURPOSES[LOOK_KINDS] = {
    [KIND_LOOK] = "A look to draw behind the word, in place of the wall",
    [KIND_EFFECT] = "The effect in this place of the chain",
    [KIND_TRANSITION] = "A transition between looks, in place of the cross-fade",
};

#define FOR_EACH_INSERT(insert, inserts)                                                           \
    for (Insert * (insert) = (Insert *)(inserts)->slots;                                           \
         (insert) < (inserts)->slots + INSERT_COUNT; (insert)++)

static void declare(Inserts *inserts, int index, const char *prefix, LookKind kind)
{
    Insert *insert = &inserts->slots[index];
    g_strlcpy(insert->prefix, prefix, sizeof insert->prefix);
    insert->kind = kind;
    for (int i = 0; i < (kind == KIND_TRANSITION ? INSERT_MIX : INSERT_CONTROLS); i++) {
        ParamSpec spec = CONTROLS[i];
        spec.help = spec.help ? spec.help : PURPOSES[kind];
        insert->controls[i] = registry_declare(inserts->registry, prefix, &spec, insert);
    }
}

void inserts_init(Inserts *inserts, Registry *registry, const Library *library,
                  Modulation *modulation)
{
    *inserts = (Inserts){.registry = registry, .library = library, .modulation = modulation};
    declare(inserts, INSERT_BACKDROP, "/backdrop", KIND_LOOK);
    declare(inserts, INSERT_TRANSITION, "/transition", KIND_TRANSITION);
    for (int i = 0; i < FX_SLOTS; i++) {
        g_autofree char *prefix = g_strdup_printf("/fx/%d", i + 1);
        declare(inserts, INSERT_FX + i, prefix, KIND_EFFECT);
    }
}

static void parting_clear(Parting *parting)
{
    g_clear_pointer(&parting->scene, scene_unref);
    parting->fade = (Fade){0};
}

void inserts_clear(Inserts *inserts)
{
    FOR_EACH_INSERT (insert, inserts) {
        g_clear_pointer(&insert->state, look_state_free);
        parting_clear(&insert->parting);
    }
}

void inserts_list_choices(Inserts *inserts)
{
    FOR_EACH_INSERT (insert, inserts)
        param_set_choices(insert->controls[INSERT_SHADER],
                          library_choices(inserts->library, insert->kind, true), NULL);
}

static void prune(const Insert *insert, Registry *registry)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < INSERT_CONTROLS; i++)
        g_hash_table_add(kept, insert->controls[i]);
    for (unsigned i = 0; insert->state && i < insert->state->look->params->len; i++)
        g_hash_table_add(kept, insert->state->params[i]);
    registry_prune(registry, insert->prefix, kept);
}

// A new version of a shader keeps the values that were set. Another shader starts from its own.
// Returns whether it is another.
static bool put_in(Insert *insert, Registry *registry, Look *look)
{
    bool is_another = !insert->state || !look || strcmp(look->name, insert->state->look->name) != 0;
    if (is_another) {
        insert->parting.fade.end = 0; // a choice by hand cuts it short
        g_clear_pointer(&insert->state, look_state_free);
        prune(insert, registry);
        insert->state = look ? look_state_new() : NULL;
    }
    if (look)
        look_state_insert(insert->state, registry, look, insert->prefix);
    prune(insert, registry);
    return is_another;
}

unsigned inserts_fill(Inserts *inserts)
{
    unsigned changed = 0;
    FOR_EACH_INSERT (insert, inserts) {
        const Holding *held =
            library_find(inserts->library, param_text(insert->controls[INSERT_SHADER]));
        Look *look = held ? held->look : NULL;
        if (look != (insert->state ? insert->state->look : NULL)) {
            if (put_in(insert, inserts->registry, look))
                changed |= 1U << (insert - inserts->slots);
            modulation_find_targets(inserts->modulation);
        }
        if (held && insert->state)
            insert->state->is_ready = held->is_ready;
    }
    return changed;
}

void inserts_settle(Inserts *inserts, double now)
{
    FOR_EACH_INSERT (insert, inserts) {
        if (insert->state)
            look_state_settle_rates(insert->state, inserts->modulation, now);
        if (now >= insert->parting.fade.end)
            parting_clear(&insert->parting);
    }
}

bool inserts_have_moving_rate(const Inserts *inserts, double time)
{
    FOR_EACH_INSERT (insert, inserts) {
        if (insert->state && look_state_has_moving_rate(insert->state, inserts->modulation, time))
            return true;
    }
    return false;
}

int inserts_find_input(const Inserts *inserts, const char *address, const char **name)
{
    FOR_EACH_INSERT (insert, inserts) {
        if (address_strip(&address, insert->prefix)) {
            *name = address + 1;
            return look_name_is_taken(*name, true) || strchr(*name, '/')
                       ? -1
                       : (int)(insert - inserts->slots);
        }
    }
    return -1;
}

static Inserted evaluate(const Inserts *inserts, const Insert *insert, double time, bool still)
{
    const Param *mix = insert->controls[INSERT_MIX];
    const Param *bypass = insert->controls[INSERT_BYPASS];
    const Parting *parting = &insert->parting;
    if (bypass && param_is_on(bypass))
        return (Inserted){0};
    if (parting->scene && time < parting->fade.end && !still) {
        double gone = share_of(time, parting->fade.start, parting->fade.end);
        return (Inserted){scene_carry_on(parting->scene, time),
                          (float)lerp(parting->fade.from[0], 0, gone)};
    }
    if (!insert->state || !insert->state->is_ready)
        return (Inserted){0};
    return (Inserted){look_state_evaluate(insert->state, inserts->modulation, time, still),
                      mix ? (float)live_number(inserts->modulation, mix, time) : 1};
}

void inserts_prepare_fade(Inserts *inserts, double now)
{
    FOR_EACH_INSERT (insert, inserts) {
        Parting *parting = &insert->parting;
        Inserted shown = evaluate(inserts, insert, now, false);
        g_clear_pointer(&parting->scene, scene_unref);
        parting->scene = shown.scene;
        parting->fade.from[0] = shown.mix;
        parting->fade.start = now;
    }
}

void inserts_fade(Inserts *inserts, unsigned refilled, double start, double end)
{
    FOR_EACH_INSERT (insert, inserts) {
        Param *mix = insert->controls[INSERT_MIX];
        Fade *out = &insert->parting.fade;
        bool is_parting_still = out->end > out->start;
        if (!mix || !(is_parting_still || refilled & 1U << (insert - inserts->slots)))
            continue;
        out->start = start;
        out->end = out->from[0] == 0 ? start : insert->state ? lerp(start, end, 0.5) : end;
        mix->fade = (Fade){.start = insert->state ? out->end : start, .end = end};
    }
}

void inserts_shift(Inserts *inserts, const Shift *shift)
{
    FOR_EACH_INSERT (insert, inserts)
        fade_shift(&insert->parting.fade, shift);
}

// A thinning wall lets the whole backdrop through by itself. With no wall, the backdrop is thinned.
static void make_way_for_backdrop(Frame *frame)
{
    Inserted *backdrop = &frame->inserts[INSERT_BACKDROP];
    if (backdrop->mix == 0 || frame->scene->inputs.wall_opacity == 0)
        return;
    frame->scene->inputs.wall_opacity = 1 - backdrop->mix;
    if (frame->leaving)
        frame->leaving->inputs.wall_opacity = 1 - backdrop->mix;
    backdrop->mix = 1;
}

void inserts_evaluate(const Inserts *inserts, double time, bool still, float progress, Frame *frame)
{
    for (int i = 0; i < INSERT_COUNT; i++) {
        if (i != INSERT_TRANSITION || frame->leaving)
            frame->inserts[i] = evaluate(inserts, &inserts->slots[i], time, still);
        if (frame->inserts[i].scene)
            frame->inserts[i].scene->inputs = frame->scene->inputs;
    }
    if (frame->inserts[INSERT_TRANSITION].scene)
        frame->inserts[INSERT_TRANSITION].scene->inputs.progress = progress;
    make_way_for_backdrop(frame);
}
