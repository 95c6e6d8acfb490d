#include "control/venue_settings.h"

#include "param/coerce.h"

static const char SECTION[] = "settings";

// What may have been right on another night, and must not pass unnoticed on this one. Each is a
// switch, and its warning stands from when the venue has brought it back until it is switched.
static const struct {
    const char *address;
    bool is_safe_on;
    const char *warning;
} HAZARDS[] = {
    {"/output/test_card", false, "the test card was left on; /output/test_card 0 shows the looks"},
    {"/output/flash_limit", true,
     "the flash limiter was left OFF; /output/flash_limit 1 turns it on"},
};

static void warn_of(const Hub *hub, const Param *param, bool was_left)
{
    for (size_t i = 0; i < G_N_ELEMENTS(HAZARDS); i++) {
        if (g_str_equal(param->spec.address, HAZARDS[i].address))
            report_problem(hub->desk.report, HAZARDS[i].address,
                           was_left ? HAZARDS[i].warning : NULL);
    }
}

static cJSON *settings_to_json(const Registry *registry)
{
    cJSON *section = cJSON_CreateObject();
    FOR_EACH_PARAM (param, registry->params) {
        if (param->spec.flags & PARAM_VENUE)
            cJSON_AddItemToObject(section, param->spec.address,
                                  coerce_to_json(param, &param->value));
    }
    return section;
}

static const cJSON *find_saved(const Venue *venue, const char *address)
{
    const cJSON *saved = cJSON_GetObjectItem(venue_section(venue, SECTION), address);
    // In early files this one has a section to itself.
    return !saved && g_str_equal(address, "/midi/ports") ? venue_section(venue, "midi_ports")
                                                         : saved;
}

// Whether that took the parameter from its default.
static bool restore(Hub *hub, Param *param)
{
    const cJSON *saved = find_saved(hub->venue, param->spec.address);
    if (!saved || param->is_set)
        return false;
    g_auto(Value) value = {0};
    g_autoptr(GError) error = NULL;
    if (!coerce_json(param, saved, &value, &error)) {
        g_prefix_error(&error, "%s: %s is left out: ", venue_path(hub->venue), param->spec.address);
        report_mishap(hub->desk.report, error->message);
        return false;
    }
    bool differs = !value_equal(&value, &param->value);
    param_follow(param, &value);
    warn_of(hub, param, differs);
    return differs;
}

static bool restore_all(void *self, GError **error G_GNUC_UNUSED)
{
    Hub *hub = self;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(hub->desk.lock);
    g_autoptr(GString) restored = g_string_new(NULL);
    FOR_EACH_PARAM (param, hub->desk.registry->params) {
        if ((param->spec.flags & PARAM_VENUE) && restore(hub, param))
            g_string_append_printf(restored, " %s", param->spec.address);
    }
    if (restored->len > 0) // or last night's corner pin would be a mystery
        report_say("From %s:%s", venue_path(hub->venue), restored->str);
    venue_adopt(hub->venue, SECTION, NULL, settings_to_json(hub->desk.registry));
    return true;
}

static gboolean is_of_venue(void *param, void *value G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return (((Param *)param)->spec.flags & PARAM_VENUE) != 0;
}

static void store_changes(void *self)
{
    Hub *hub = self;
    if (!g_hash_table_find(hub->mirror.changed, is_of_venue, NULL))
        return;
    venue_store(hub->venue, SECTION, settings_to_json(hub->mirror.registry));
    for (size_t i = 0; i < G_N_ELEMENTS(HAZARDS); i++) {
        const Param *param = registry_find(hub->mirror.registry, HAZARDS[i].address);
        if (param && param_is_on(param) == HAZARDS[i].is_safe_on)
            warn_of(hub, param, false);
    }
}

static void store_last_changes(void *self)
{
    hub_sync(self);
    store_changes(self);
}

static void *create(Hub *hub)
{
    return hub;
}

const Surface VENUE_SETTINGS = {
    .create = create, .open = restore_all, .tick = store_changes, .close = store_last_changes};
