#include "show/show.h"

#include "show/fade.h"

#include <math.h>
#include <string.h>

static const char DEFAULT_LOOK[] = "blur";
// Prefixes, a patch's own key, and names that are set aside for controllers.
static const char *const RESERVED[] = {"norm", "glide", "version", "learn", "midi", NULL};

Show *show_new(Report *report)
{
    Show *show = g_new0(Show, 1);
    Registry *registry = show->registry = registry_new();
    show->report = report;
    show->looks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)look_state_free);
    library_init(&show->library);
    stage_init(&show->stage, registry, &show->walk, &show->lettering, &show->modulation);
    walk_init(&show->walk, registry, report);
    lettering_init(&show->lettering, registry);
    disperse_init(&show->disperse, registry, &show->modulation);
    pointer_init(&show->pointer, registry);
    tempo_init(&show->tempo, registry);
    audio_init(&show->audio, registry);
    modulation_init(&show->modulation, registry, &show->tempo, &show->audio);
    inserts_init(&show->inserts, registry, &show->library, &show->modulation);
    master_init(&show->master, registry);
    return show;
}

void show_free(Show *show)
{
    waiting_clear(&show->changes);
    waiting_clear(&show->bursts);
    audio_clear(&show->audio);
    modulation_clear(&show->modulation);
    frame_clear(&show->master.frozen);
    stage_clear(&show->stage);
    walk_clear(&show->walk);
    inserts_clear(&show->inserts);
    g_hash_table_unref(show->looks);
    library_clear(&show->library);
    registry_free(show->registry);
    g_free(show);
}

static bool is_still(const Show *show)
{
    return master_is_on(&show->master, OUTPUT_REDUCED_MOTION);
}

Moment show_moment(const Show *show)
{
    return (Moment){.now = show->now, .land = NAN, .instant = !show->has_started || is_still(show)};
}

static void evaluate_scenes(const Show *show, Frame *frame)
{
    double time = show->now;
    Inputs inputs = {.disperse = (float)disperse_value(&show->disperse, time),
                     .wall_opacity = !master_is_on(&show->master, OUTPUT_TRANSPARENT)};
    pointer_evaluate(&show->pointer, time, &inputs);
    if (!is_still(show)) {
        Param *const *audio = show->audio.params;
        inputs.time = (float)fmod(time, TIME_PERIOD);
        inputs.beat = (float)fmod(phase_at(&show->tempo.smooth, time), BEAT_PERIOD);
        inputs.audio_level = (float)param_number(audio[AUDIO_LEVEL]);
        inputs.audio_low = (float)param_number(audio[AUDIO_LOW]);
        inputs.audio_mid = (float)param_number(audio[AUDIO_MID]);
        inputs.audio_high = (float)param_number(audio[AUDIO_HIGH]);
        inputs.audio_onset = (float)audio_onset_pulse(&show->audio, time);
    }
    stage_evaluate(&show->stage, time, &inputs, is_still(show), frame);
    if (frame->scene)
        inserts_evaluate(&show->inserts, time, is_still(show),
                         (float)timeline_progress(&show->stage.crossfade, time), frame);
    if (!is_still(show))
        audio_lend_sound(&show->audio, frame);
}

Frame show_evaluate(const Show *show)
{
    Frame frame = frame_copy(&show->master.frozen);
    if (!frame.scene)
        evaluate_scenes(show, &frame);
    master_evaluate(&show->master, &show->modulation, show->now, show->now - show->stage.since,
                    &frame);
    return frame;
}

static void answer_onset(Show *show, Moment *at)
{
    const char *address = audio_onset_target(&show->audio);
    show->audio.onset_is_new = false;
    if (address && !at->instant) {
        at->land = at->now; // a kick is the beat, so its answer peaks at once
        param_take(registry_find(show->registry, address), &(Event){.at = *at});
    }
}

static void settle_tempo(Show *show, double now)
{
    Shift shift;
    if (!tempo_settle(&show->tempo, now, &shift))
        return;
    stage_shift(&show->stage, &shift);
    inserts_shift(&show->inserts, &shift);
    timeline_shift(&show->disperse.burst, &shift);
    FOR_EACH_PARAM (param, show->registry->params)
        fade_shift(&param->fade, &shift);
}

static void settle_look(Show *show, LookState *look, double now)
{
    bool is_shown = stage_shows(&show->stage, look, now);
    if (!is_shown)
        palettes_show(&look->palettes, now, &(Timeline){0});
    palettes_settle(&look->palettes, now);
    if (is_shown)
        look_state_settle_rates(look, &show->modulation, now);
}

void show_settle(Show *show, Moment at)
{
    at.instant = show_moment(show).instant;
    show_wake(show, param_text(show->stage.look));
    inserts_fill(&show->inserts);
    settle_tempo(show, at.now);
    show->modulation.muted = is_still(show);
    modulation_settle(&show->modulation, at);
    if (show->audio.onset_is_new)
        answer_onset(show, &at);

    LookState *wanted = g_hash_table_lookup(show->looks, param_text(show->stage.look));
    // The line that a burst is for is not the line of a word that waits.
    stage_settle(&show->stage, wanted, show->disperse.fired ? show_moment(show) : at);
    disperse_settle(&show->disperse, show->walk.look, at);
    pointer_settle(&show->pointer, &show->modulation, at);

    GHashTableIter looks;
    g_hash_table_iter_init(&looks, show->looks);
    for (void *look; g_hash_table_iter_next(&looks, NULL, &look);)
        settle_look(show, look, at.now);
    inserts_settle(&show->inserts, at.now);

    if (!master_is_on(&show->master, MASTER_FREEZE))
        frame_clear(&show->master.frozen);
    else if (!show->master.frozen.scene && show->has_started)
        evaluate_scenes(show, &show->master.frozen);
    show->settled = at.now;
}

bool show_check_look_name(const Show *show, const char *name, GError **error)
{
    g_autofree char *branch = g_strconcat("/", name, NULL);
    if (!g_hash_table_contains(show->looks, name) &&
        (g_strv_contains(RESERVED, name) || registry_has_branch(show->registry, branch)))
        return error_set(error, "a look cannot be named \"%s\": %s belongs to the engine", name,
                         branch);
    return true;
}

GPtrArray *show_list_engine_names(const Show *show)
{
    GPtrArray *names = names_new();
    g_ptr_array_add(names, g_strdup(NO_SHADER));
    for (const char *const *name = RESERVED; *name; name++)
        g_ptr_array_add(names, g_strdup(*name));
    FOR_EACH_PARAM (param, show->registry->params) {
        const char *address = param->spec.address + 1;
        g_autofree char *first = g_strndup(address, strcspn(address, "/"));
        if (names_find(names, first) < 0)
            g_ptr_array_add(names, g_steal_pointer(&first));
    }
    return names;
}

static void declare_look(Show *show, const Holding *held)
{
    LookState *state = g_hash_table_lookup(show->looks, held->look->name);
    if (!state) {
        state = look_state_new();
        g_hash_table_insert(show->looks, g_strdup(held->look->name), state);
    }
    if (state->look != held->look)
        look_state_install(state, show->registry, held->look);
    state->is_ready = held->is_ready;
    modulation_find_targets(&show->modulation);
}

void show_wake(Show *show, const char *name)
{
    name += *name == '/';
    g_autofree char *first = g_ascii_strdown(name, (gssize)strcspn(name, "/"));
    const Holding *held = library_find(&show->library, first);
    if (held && held->look->kind == KIND_LOOK && !g_hash_table_contains(show->looks, first))
        declare_look(show, held);
}

// If every look has been edited into an effect, /look keeps the last as it was.
static void list_choices(Show *show)
{
    if (show->library.names[KIND_LOOK]->len > 0)
        param_set_choices(show->stage.look, library_choices(&show->library, KIND_LOOK, false),
                          DEFAULT_LOOK);
    inserts_list_choices(&show->inserts);
    show->registry->shape++;
}

bool show_check_look(const Show *show, const Look *look, GError **error)
{
    if (strcmp(look->name, NO_SHADER) == 0)
        error_format(error, "\"%s\" means an empty slot; choose another name", NO_SHADER);
    else if (look->kind != KIND_LOOK || show_check_look_name(show, look->name, error))
        return true;
    g_prefix_error(error, "%s:1: ", look->path);
    return false;
}

bool show_install_look(Show *show, Look *look, bool ready, GError **error)
{
    bool is_look = look->kind == KIND_LOOK;
    if (!show_check_look(show, look, error))
        return false;
    if (library_put(&show->library, look, ready))
        list_choices(show);
    if (is_look && (!look->is_on_demand || g_hash_table_contains(show->looks, look->name)))
        declare_look(show, library_find(&show->library, look->name));
    if (show->stage.look->choices->len > 0)
        show_settle(show, show_moment(show));
    return true;
}

GPtrArray *show_list_wanted(const Show *show)
{
    GPtrArray *names = names_new();
    for (int i = 0; i < INSERT_COUNT; i++) {
        const LookState *state = show->inserts.slots[i].state;
        if (state)
            g_ptr_array_add(names, g_strdup(state->look->name));
    }
    // Last, so that the first picture, which a freeze may hold, has its effects.
    g_ptr_array_add(names, g_strdup(param_text(show->stage.look)));
    return names;
}

void show_start(Show *show)
{
    show->has_started = true;
    show_settle(show, show_moment(show));
}
