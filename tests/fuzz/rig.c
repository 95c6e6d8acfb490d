#include "rig.h"

#include "param/coerce.h"
#include "show/dispatch.h"
#include "show/patch_json.h"
#include "show/schedule.h"

#include <math.h>

static const double STEP_SECONDS = 0.05;

Rig *rig_new(void)
{
    static const char *const PATHS[] = {HALATION_DATA_DIR "/shaders/blur/look.json",
                                        HALATION_DATA_DIR "/shaders/chroma/look.json"};
    static const char *const ROOTS[] = {HALATION_DATA_DIR "/shaders", NULL};
    static Look *looks[G_N_ELEMENTS(PATHS)]; // immutable, and slow to read

    Rig *rig = g_new0(Rig, 1);
    g_mutex_init(&rig->lock);
    rig->show = show_new(report_new());
    dispatch_init(rig->show);
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        GError *error = NULL;
        if (!looks[i])
            looks[i] = look_load(PATHS[i], ROOTS, NULL, &error);
        require(looks[i] && show_install_look(rig->show, looks[i], true, &error), "%s",
                error->message);
    }
    show_start(rig->show);
    return rig;
}

static void run(void *rig, const GPtrArray *commands, GPtrArray *answers G_GNUC_UNUSED)
{
    for (unsigned i = 0; i < commands->len; i++)
        rig_play(rig, commands->pdata[i]);
}

static void refresh(void *rig G_GNUC_UNUSED)
{
}

static GBytes *preview(void *rig G_GNUC_UNUSED)
{
    return NULL;
}

void rig_add_hub(Rig *rig)
{
    Show *show = rig->show;
    rig->hub = hub_new(&(Desk){.registry = show->registry,
                               .lock = &rig->lock,
                               .report = show->report,
                               .user = rig,
                               .run = run,
                               .refresh = refresh,
                               .preview = preview});
    Param *ports = registry_find(show->registry, "/midi/ports");
    param_set_text(ports, "none");
    ports->spec.flags |= PARAM_READ_ONLY;
}

void rig_open(Rig *rig)
{
    rig_add_hub(rig);
    uv_loop_init(&rig->loop);
    GError *error = NULL;
    require(hub_open(rig->hub, &rig->loop, &(HubOptions){0}, &error), "%s", error->message);
}

void rig_free(Rig *rig)
{
    if (rig->hub && rig->hub->loop) {
        hub_close(rig->hub);
        uv_run(&rig->loop, UV_RUN_DEFAULT);
        require(uv_loop_close(&rig->loop) == 0, "a handle is left open");
    }
    g_clear_pointer(&rig->hub, hub_free);
    Report *report = rig->show->report;
    show_free(rig->show);
    report_free(report);
    g_mutex_clear(&rig->lock);
    g_free(rig);
}

bool rig_play(Rig *rig, const Command *command)
{
    Show *show = rig->show;
    schedule_advance(show, show->now + STEP_SECONDS);
    const GPtrArray *params = show->registry->params;
    g_autoptr(GArray) before = g_array_sized_new(false, false, sizeof(Value), params->len);
    g_array_set_clear_func(before, (GDestroyNotify)value_clear);
    FOR_EACH_PARAM (param, params)
        g_array_append_vals(before, (Value[]){value_copy(&param->value)}, 1);

    g_autoptr(GError) error = NULL;
    if (dispatch_command(show, command, &error))
        return true;
    require(error && *error->message, "%s is refused with no cause", command->address);
    require(params->len == before->len, "a refused command changed the addresses");
    for (unsigned i = 0; i < params->len; i++) {
        const Param *param = params->pdata[i];
        require(value_equal(&param->value, &g_array_index(before, Value, i)),
                "a refused command changed %s", param->spec.address);
    }
    return false;
}

static void check_param(const Param *param)
{
    const ParamSpec *spec = &param->spec;
    const Value *value = &param->value;
    if (spec->flags & PARAM_ACTION)
        return;
    for (int i = 0; i < value->count; i++) {
        double number = value->number[i];
        require(number >= spec->min && number <= spec->max, "%s is %g", spec->address, number);
        require(spec->type > PARAM_INT || number == rint(number), "%s is %g", spec->address,
                number);
    }
    require(!value->text || g_utf8_validate(value->text, -1, NULL), "%s", spec->address);
    for (unsigned i = 0; value->texts && i < value->texts->len; i++)
        require(g_utf8_validate(value->texts->pdata[i], -1, NULL), "%s", spec->address);
    require(spec->type != PARAM_CHOICE || param_choice(param) >= 0, "%s is %s", spec->address,
            value->text);
}

static void check_frame(const Show *show)
{
    g_auto(Frame) frame = show_evaluate(show);
    require(frame.level >= 0 && frame.level <= 1, "the level is %g", frame.level);
    const Scene *scene = frame.scene;
    require(isfinite(scene->inputs.beat + scene->inputs.disperse + scene->inputs.word_blend),
            "an input is not finite");
    for (unsigned i = 0; i < scene->look->params->len; i++) {
        for (int n = 0; n < 4; n++)
            require(isfinite(scene->params[i].value[n]) && isfinite(scene->params[i].phase[n]),
                    "%s is not finite", look_param(scene->look, (int)i)->spec.address);
    }
}

static void check_save(Show *show)
{
    g_autoptr(Patch) saved = patch_capture(show, NULL);
    g_autofree char *text = patch_to_text(saved);
    GError *error = NULL;
    g_autoptr(Json) json = json_parse(text, "saved", 1, &error);
    g_autoptr(Patch) read = json ? patch_from_json(show, json, &error) : NULL;
    require(read, "%s, in %s", error->message, text);
    FOR_EACH_PARAM (was, saved->values->params) {
        const Param *is = registry_find(read->values, was->spec.address);
        require(is, "%s is lost from %s", was->spec.address, text);
        // Numbers are saved as the floats that reach a shader, and some colours as hex.
        Value near = is->value;
        for (int i = 0; i < near.count; i++) {
            double number = was->value.number[i];
            if ((float)near.number[i] == (float)number ||
                (was->spec.type == PARAM_COLOR && fabs(near.number[i] - number) < 1e-6))
                near.number[i] = number;
        }
        bool is_same = value_equal(&near, &was->value);
        require(is_same, "%s reads back differently from %s", was->spec.address, text);
    }
}

void rig_check(Rig *rig)
{
    Show *show = rig->show;
    check_frame(show);
    schedule_advance(show, show->now + 2 * STEP_SECONDS);
    check_frame(show);
    FOR_EACH_PARAM (param, show->registry->params)
        check_param(param);
    check_save(show);
}

GPtrArray *rig_examples(void)
{
    g_autoptr(Rig) rig = rig_new();
    GPtrArray *commands = commands_new();
    FOR_EACH_PARAM (param, rig->show->registry->params) {
        g_autoptr(Command) command = coerce_to_command(param, false);
        command->is_remote = true;
        if (dispatch_command(rig->show, command, NULL))
            g_ptr_array_add(commands, g_steal_pointer(&command));
    }
    return commands;
}
