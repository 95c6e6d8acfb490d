#include "control/midi/bindings.h"

#include "control/midi/binding.h"
#include "control/midi/conductor.h"

#include <string.h>

enum { BINDINGS_LIMIT = 512 };
static const char SECTION[] = "bindings";

enum {
    LEARN,
    REMOVE,
    CLEAR,
    RANGE,
    TAKEOVER,
    MOMENTARY,
    FOLLOW_CLOCK,
    LEARNING,
    LIST,
    PARAM_COUNT
};

// All of it is under the desk's lock.
typedef struct {
    Hub *hub;
    Param *params[PARAM_COUNT];
    GPtrArray *list;  // of Binding, one for a source
    Binding *learner; // waits for its source
    int last_id;
    Conductor conductor;
} Bindings;

static Binding *find_id(const Bindings *self, double id)
{
    for (unsigned i = 0; i < self->list->len; i++) {
        if (((Binding *)self->list->pdata[i])->id == id)
            return self->list->pdata[i];
    }
    return NULL;
}

static Binding *find_source(const Bindings *self, const char *source)
{
    for (unsigned i = 0; i < self->list->len; i++) {
        if (strcmp(((Binding *)self->list->pdata[i])->source, source) == 0)
            return self->list->pdata[i];
    }
    return NULL;
}

// Gives the same list as JSON.
static cJSON *publish(Bindings *self)
{
    cJSON *section = cJSON_CreateArray();
    g_auto(Value) entries = {.texts = names_new()};
    for (unsigned i = 0; i < self->list->len; i++) {
        cJSON *node = binding_to_json(self->list->pdata[i]);
        g_ptr_array_add(entries.texts, json_print_line(node));
        cJSON_AddItemToArray(section, node);
    }
    param_follow(self->params[LIST], &entries);
    return section;
}

static void save(Bindings *self)
{
    if (self->hub->venue)
        venue_store(self->hub->venue, SECTION, publish(self));
}

static void set_learner(Bindings *self, Binding *learner)
{
    g_clear_pointer(&self->learner, binding_free);
    self->learner = learner;
    param_follow_text(self->params[LEARNING], learner ? learner->target : "");
}

static bool vet_learn(void *owner, const Event *event, GError **error)
{
    const Bindings *self = owner;
    if (event->value->texts->len == 0)
        return true;
    if (self->list->len >= BINDINGS_LIMIT)
        return error_set(error, "there are %d bindings already", BINDINGS_LIMIT);
    g_autoptr(Binding) binding = binding_new(event->value->texts);
    return binding_check(binding, self->hub->desk.registry, error);
}

static void learn(void *owner, const Event *event)
{
    set_learner(owner, event->value->texts->len ? binding_new(event->value->texts) : NULL);
}

static bool vet_id(void *owner, const Event *event, GError **error)
{
    double id = event->value->number[0];
    return find_id(owner, id) || error_set(error, "there is no binding %g", id);
}

static bool vet_range(void *owner, const Event *event, GError **error)
{
    if (event->value->count != 1 && event->value->count != 3)
        return error_set(error, "expected a binding's number, and two values or none");
    return vet_id(owner, event, error);
}

static void remove_one(void *owner, const Event *event)
{
    g_ptr_array_remove(((Bindings *)owner)->list, find_id(owner, event->value->number[0]));
    save(owner);
}

static void remove_all(void *owner, const Event *event G_GNUC_UNUSED)
{
    g_ptr_array_set_size(((Bindings *)owner)->list, 0);
    save(owner);
}

static void set_range(void *owner, const Event *event)
{
    Binding *binding = find_id(owner, event->value->number[0]);
    binding->has_range = event->value->count == 3;
    binding->from = event->value->number[1];
    binding->to = event->value->number[2];
    save(owner);
}

static void set_takeover(void *owner, const Event *event)
{
    find_id(owner, event->value->number[0])->takeover = event->value->number[1] != 0;
    save(owner);
}

static void set_momentary(void *owner, const Event *event)
{
    find_id(owner, event->value->number[0])->momentary = event->value->number[1] != 0;
    save(owner);
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [LEARN] = {"/learn", PARAM_TEXTS, PARAM_ACTION, .vet = vet_learn, .act = learn,
        .help = "Bind the next control that moves to an address; arguments after the address are "
                "sent at each press; empty cancels"},
    [REMOVE] = {"/bindings/remove", PARAM_INT, PARAM_ACTION, 0, BINDING_ID_LIMIT, .vet = vet_id,
        .act = remove_one, .help = "Remove the binding with this id"},
    [CLEAR] = {"/bindings/clear", PARAM_TRIGGER, .act = remove_all,
        .help = "Remove every binding"},
    [RANGE] = {"/bindings/range", PARAM_FLOATS, PARAM_ACTION, -1e9, 1e9, .vet = vet_range,
        .act = set_range,
        .help = "An id, and the values at the two ends of its control; the id alone for the whole range"},
    [TAKEOVER] = {"/bindings/takeover", PARAM_VEC2, PARAM_ACTION, 0, BINDING_ID_LIMIT,
        .vet = vet_id, .act = set_takeover,
        .help = "An id, and 1 if its fader must meet the value before it moves it, or 0"},
    [MOMENTARY] = {"/bindings/momentary", PARAM_VEC2, PARAM_ACTION, 0, BINDING_ID_LIMIT,
        .vet = vet_id, .act = set_momentary,
        .help = "An id, and 1 if its switch is on only while the control is, or 0 to toggle"},
    [FOLLOW_CLOCK] = {"/midi/follow_clock", PARAM_BOOL, INITIAL(1),
        .help = "Take the tempo from MIDI clock, direct or bridged"},
    [LEARNING] = {"/status/learning", PARAM_TEXT, PARAM_READ_ONLY,
        .help = "The address that waits for a control, or empty"},
    [LIST] = {"/status/bindings", PARAM_TEXTS, PARAM_READ_ONLY,
        .help = "Each binding as JSON: id, source, target, takeover, momentary, top (the control's "
                "highest position), and perhaps args and range"},
};
// clang-format on

static void *create(Hub *hub)
{
    Bindings *self = g_new0(Bindings, 1);
    self->hub = hub;
    self->list = g_ptr_array_new_with_free_func((GDestroyNotify)binding_free);
    registry_declare_table(hub->desk.registry, "", PARAMS, PARAM_COUNT, self, self->params);
    return self;
}

static void number_anew(Bindings *self, Binding *binding)
{
    do
        binding->id = self->last_id = self->last_id % BINDING_ID_LIMIT + 1;
    while (find_id(self, binding->id));
}

// A binding whose look is absent tonight is kept.
static bool load(void *data, GError **error G_GNUC_UNUSED)
{
    Bindings *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(self->hub->desk.lock);
    const cJSON *section = venue_section(self->hub->venue, SECTION);
    for (const cJSON *node = section ? section->child : NULL; node; node = node->next) {
        g_autoptr(Binding) binding = binding_from_json(node);
        if (!binding || self->list->len >= BINDINGS_LIMIT || find_source(self, binding->source)) {
            report_mishap(self->hub->desk.report,
                          "venue.json: a binding that is damaged or repeated is left out");
            continue;
        }
        if (find_id(self, binding->id)) // two players gave out the same number
            number_anew(self, binding);
        self->last_id = MAX(self->last_id, binding->id);
        g_ptr_array_add(self->list, g_steal_pointer(&binding));
    }
    venue_adopt(self->hub->venue, SECTION, "source", publish(self));
    return true;
}

// The control gives up whatever it did before.
static void finish_learning(Bindings *self, const Gesture *gesture, GPtrArray *instead)
{
    g_ptr_array_remove(self->list, find_source(self, gesture->source));
    Binding *binding = g_steal_pointer(&self->learner);
    number_anew(self, binding);
    binding_attach(binding, gesture, self->hub->desk.registry, instead);
    g_ptr_array_add(self->list, binding);
    set_learner(self, NULL);
    save(self);
}

static void follow_clock(Bindings *self, const Gesture *gesture, GPtrArray *instead)
{
    bool is_tick = strcmp(gesture->transport, "/tempo/clock") == 0;
    double now = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
    if (!param_is_on(self->params[FOLLOW_CLOCK]) ||
        !conductor_obeys(&self->conductor, gesture->source, is_tick, now))
        return;
    Command *command = command_new(gesture->transport);
    if (gesture->count > 0)
        command_add_number(command, gesture->numbers[0]);
    g_ptr_array_add(instead, command);
}

// Whether the gesture found a use.
static bool take(Bindings *self, const Gesture *gesture, GPtrArray *instead)
{
    if (gesture->kind == GESTURE_NONE)
        return false;
    if (gesture->kind == GESTURE_TRANSPORT) {
        follow_clock(self, gesture, instead);
        return true;
    }
    if (self->learner && !gesture_is_release(gesture)) {
        finish_learning(self, gesture, instead);
        return true;
    }
    Binding *binding = find_source(self, gesture->source);
    if (!binding)
        return self->learner != NULL;
    double top = binding->top;
    binding_play(binding, gesture, self->hub->desk.registry, instead);
    if (binding->top != top)
        save(self);
    return true;
}

static bool is_foreign(const Registry *registry, const char *address)
{
    return !address_is_pattern(address) && !registry_find(registry, address_route(address).address);
}

static bool intercept(void *data, Peer *from G_GNUC_UNUSED, Command *command, GPtrArray *instead)
{
    Bindings *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(self->hub->desk.lock);
    g_auto(Gesture) gesture = {0};
    if (!gesture_read_midi(command, &gesture)) {
        if (!is_foreign(self->hub->desk.registry, command->address))
            return false;
        gesture_read_foreign(command, &gesture);
    }
    // A controller has many more controls than are bound, and none of them is a mistake.
    return take(self, &gesture, instead) || gesture.is_midi;
}

static void destroy(void *data)
{
    Bindings *self = data;
    g_ptr_array_unref(self->list);
    g_clear_pointer(&self->learner, binding_free);
    conductor_clear(&self->conductor);
    g_free(self);
}

const Surface BINDINGS = {
    .create = create, .open = load, .intercept = intercept, .destroy = destroy};
