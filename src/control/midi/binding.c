#include "control/midi/binding.h"

#include "param/coerce.h"

#include <math.h>

// Of a fader's travel. A hand that is this near has found the value.
static const double NEAR_ENOUGH = 0.025;

Binding *binding_new(const GPtrArray *request)
{
    g_autofree char *lower = g_ascii_strdown(request->pdata[0], -1);
    Binding *binding = g_new(Binding, 1);
    *binding = (Binding){.target = g_strdup(address_route(lower).address),
                         .arguments = names_new(),
                         .takeover = true,
                         .top = 1,
                         .position = NAN};
    for (unsigned i = 1; i < request->len; i++)
        g_ptr_array_add(binding->arguments, g_strdup(request->pdata[i]));
    return binding;
}

void binding_free(Binding *binding)
{
    g_free(binding->source);
    g_free(binding->target);
    g_ptr_array_unref(binding->arguments);
    g_clear_pointer(&binding->sent, command_unref);
    g_free(binding);
}

// Whoever made the binding, it may do no more than the network may.
static Command *new_command(const char *route, const Binding *binding)
{
    g_autofree char *address = g_strconcat(route, binding->target, NULL);
    Command *command = command_new(address);
    command->is_remote = true;
    return command;
}

static Command *fixed_command(const Binding *binding)
{
    Command *command = new_command("", binding);
    for (unsigned i = 0; i < binding->arguments->len; i++)
        command_add_text(command, binding->arguments->pdata[i]);
    return command;
}

bool binding_check(const Binding *binding, const Registry *registry, GError **error)
{
    const Param *param = registry_require(registry, binding->target, error);
    if (!param)
        return false;
    if (param->spec.flags & PARAM_READ_ONLY)
        return error_set(error, "%s is read only", binding->target);
    if (g_str_has_prefix(binding->target, "/access/"))
        return error_set(error, "a control cannot decide who is admitted");
    if (binding->arguments->len > 0) {
        g_autoptr(Command) command = fixed_command(binding);
        g_auto(Value) value = {0};
        return coerce_args(param, command, false, &value, error);
    }
    return (param->spec.type != PARAM_TEXT && param->spec.type != PARAM_TEXTS) ||
           error_set(error, "%s takes text, so give the text to send after it", binding->target);
}

// Some pads send no release. Until one has, each message of the same strength is a press.
static bool is_press(const Binding *binding, const Gesture *gesture, double position)
{
    if (gesture_is_release(gesture))
        return false;
    return gesture->kind != GESTURE_POSITION || !(binding->position > 0) ||
           (!binding->has_released && position == binding->position);
}

static bool answers_presses(const Binding *binding, const Gesture *gesture, const Param *param)
{
    ParamType type = param->spec.type;
    return binding->arguments->len > 0 || type == PARAM_TRIGGER ||
           (type == PARAM_BOOL && !binding->momentary) ||
           (type == PARAM_CHOICE && gesture->kind != GESTURE_POSITION);
}

// The target's first number, once the commands that are on their way have been applied.
static double value_after(const Binding *binding, const Param *param, GPtrArray *commands)
{
    if (binding->sent && g_ptr_array_find(commands, binding->sent, NULL))
        return command_arg(binding->sent, 0)->number;
    return param->spec.type == PARAM_CHOICE ? param_choice(param) : param_number(param);
}

static void send(Binding *binding, Command *command, GPtrArray *commands)
{
    g_clear_pointer(&binding->sent, command_unref);
    binding->sent = command_ref(command);
    g_ptr_array_add(commands, command);
}

// Fires a trigger, or steps a switch or a choice.
static void press(Binding *binding, const Param *param, GPtrArray *commands)
{
    if (binding->arguments->len > 0 || param->spec.type == PARAM_TRIGGER) {
        g_ptr_array_add(commands, fixed_command(binding));
        return;
    }
    unsigned states = param->spec.type == PARAM_BOOL ? 2 : param->choices->len;
    Command *command = new_command("", binding);
    command_add_number(command, wrap_index((int)value_after(binding, param, commands) + 1, states));
    send(binding, command, commands);
}

typedef struct {
    double from, to;
} Range;

static Range range_of(const Binding *binding, const Param *param)
{
    if (param->spec.type == PARAM_CHOICE && !binding->has_range)
        return (Range){0, param->choices->len - 1.0};
    if (!binding->has_range)
        return (Range){param->spec.min, param->spec.max};
    if (param->spec.type == PARAM_CHOICE)
        return (Range){binding->from, binding->to};
    return (Range){CLAMP(binding->from, param->spec.min, param->spec.max),
                   CLAMP(binding->to, param->spec.min, param->spec.max)};
}

static double position_of(const Binding *binding, const Gesture *gesture, int index)
{
    return CLAMP(gesture->numbers[MIN(index, gesture->count - 1)] / binding->top, 0, 1);
}

// Soft takeover: a fader that has lost the value to something else must come back to it.
static bool is_in_charge(const Binding *binding, const Gesture *gesture, const Param *param,
                         GPtrArray *commands)
{
    Range range = range_of(binding, param);
    if (!binding->takeover || gesture->kind != GESTURE_POSITION || range.from == range.to ||
        param->spec.type != PARAM_FLOAT || (param->spec.flags & PARAM_ACTION))
        return true;
    double value = value_after(binding, param, commands);
    if (binding->sent && (float)command_arg(binding->sent, 0)->number == (float)value)
        return true;
    double goal = CLAMP((value - range.from) / (range.to - range.from), 0, 1);
    double miss = position_of(binding, gesture, 0) - goal;
    return fabs(miss) <= NEAR_ENOUGH || miss * (binding->position - goal) <= 0;
}

static void move(Binding *binding, const Gesture *gesture, const Param *param, GPtrArray *commands)
{
    ParamType type = param->spec.type;
    Range range = range_of(binding, param);
    int count = type == PARAM_COLOR ? MAX(gesture->count, 3) : MAX(param_type_count(type), 1);
    Command *command = new_command("/glide", binding);
    for (int i = 0; i < count; i++) {
        double position =
            type == PARAM_BOOL ? !gesture_is_release(gesture) : position_of(binding, gesture, i);
        command_add_number(command, range.from + position * (range.to - range.from));
    }
    send(binding, command, commands);
}

static void remember(Binding *binding, const Gesture *gesture)
{
    binding->position = position_of(binding, gesture, 0);
    binding->has_released |= gesture_is_release(gesture);
}

void binding_attach(Binding *binding, const Gesture *gesture, const Registry *registry,
                    GPtrArray *commands)
{
    binding->source = g_strdup(gesture->source);
    binding->top = gesture->top;
    const Param *param = registry_find(registry, binding->target);
    if (param && gesture->kind == GESTURE_POSITION && !answers_presses(binding, gesture, param))
        move(binding, gesture, param, commands);
    remember(binding, gesture);
}

void binding_play(Binding *binding, const Gesture *gesture, const Registry *registry,
                  GPtrArray *commands)
{
    binding->top = fmax(binding->top, gesture->top);
    const Param *param = registry_find(registry, binding->target);
    if (!param) {
        g_ptr_array_add(commands, fixed_command(binding)); // for the show to say what is missing
    } else if (answers_presses(binding, gesture, param)) {
        if (is_press(binding, gesture, position_of(binding, gesture, 0)))
            press(binding, param, commands);
    } else if (is_in_charge(binding, gesture, param, commands)) {
        move(binding, gesture, param, commands);
    } else {
        g_clear_pointer(&binding->sent, command_unref);
    }
    remember(binding, gesture);
}

cJSON *binding_to_json(const Binding *binding)
{
    cJSON *node = cJSON_CreateObject();
    cJSON_AddNumberToObject(node, "id", binding->id);
    cJSON_AddStringToObject(node, "source", binding->source);
    cJSON_AddStringToObject(node, "target", binding->target);
    if (binding->arguments->len > 0)
        cJSON_AddItemToObject(
            node, "args",
            cJSON_CreateStringArray((const char *const *)binding->arguments->pdata,
                                    (int)binding->arguments->len));
    if (binding->has_range)
        cJSON_AddItemToObject(node, "range",
                              cJSON_CreateDoubleArray((double[]){binding->from, binding->to}, 2));
    cJSON_AddBoolToObject(node, "takeover", binding->takeover);
    cJSON_AddBoolToObject(node, "momentary", binding->momentary);
    cJSON_AddNumberToObject(node, "top", binding->top);
    return node;
}

// The target and its arguments, or NULL.
static GPtrArray *request_from_json(const cJSON *node)
{
    const char *target = json_text_at(node, "target", NULL);
    const cJSON *args = cJSON_GetObjectItem(node, "args");
    if (!target || (args && !cJSON_IsArray(args)))
        return NULL;
    g_autoptr(GPtrArray) request = names_new();
    g_ptr_array_add(request, g_strdup(target));
    for (const cJSON *arg = args ? args->child : NULL; arg; arg = arg->next) {
        if (!cJSON_IsString(arg))
            return NULL;
        g_ptr_array_add(request, g_strdup(arg->valuestring));
    }
    return g_steal_pointer(&request);
}

Binding *binding_from_json(const cJSON *node)
{
    g_autoptr(GPtrArray) request = request_from_json(node);
    const char *source = json_text_at(node, "source", NULL);
    double id = cJSON_GetNumberValue(cJSON_GetObjectItem(node, "id"));
    if (!request || !source || !(id >= 1 && id <= BINDING_ID_LIMIT))
        return NULL;
    Binding *binding = binding_new(request);
    binding->id = (int)id;
    binding->source = g_strdup(source);
    const cJSON *range = cJSON_GetObjectItem(node, "range");
    binding->from = cJSON_GetNumberValue(cJSON_GetArrayItem(range, 0));
    binding->to = cJSON_GetNumberValue(cJSON_GetArrayItem(range, 1));
    binding->has_range = isfinite(binding->to - binding->from);
    binding->takeover = !cJSON_IsFalse(cJSON_GetObjectItem(node, "takeover"));
    binding->momentary = cJSON_IsTrue(cJSON_GetObjectItem(node, "momentary"));
    binding->top = fmax(cJSON_GetNumberValue(cJSON_GetObjectItem(node, "top")), 1);
    return binding;
}
