#include "control/access/roster.h"

#include "base/names.h"
#include "control/access/secret.h"

#include <string.h>

enum { LABEL_LIMIT = 60 };

static void device_free(void *data)
{
    Device *device = data;
    g_free(device->label);
    g_free(device->digest);
    g_free(device->route);
    g_free(device->hardware);
    g_free(device);
}

void roster_init(Roster *roster)
{
    *roster = (Roster){.devices = g_ptr_array_new_with_free_func(device_free)};
}

void roster_clear(Roster *roster)
{
    g_ptr_array_unref(roster->devices);
}

void roster_remove(Roster *roster, Device *device)
{
    roster->is_unsaved |= device->digest != NULL;
    g_ptr_array_remove(roster->devices, device);
    roster->is_changed = true;
}

// The oldest that is not here, or else the oldest.
static Device *find_expendable(const Roster *roster)
{
    Device *absent = roster_find_host(roster, "");
    return absent ? absent : roster->devices->pdata[0];
}

Device *roster_add(Roster *roster, const char *label, const char *digest)
{
    if (roster->devices->len == ROSTER_LIMIT)
        roster_remove(roster, find_expendable(roster));
    Device *device = g_new(Device, 1);
    *device = (Device){.id = ++roster->last_id,
                       .label = g_utf8_make_valid(label, (gssize)strnlen(label, LABEL_LIMIT)),
                       .digest = g_strdup(digest)};
    g_ptr_array_add(roster->devices, device);
    roster->is_changed = true;
    roster->is_unsaved |= digest != NULL;
    return device;
}

static void unseat(Roster *roster, Device *device)
{
    device->host = (HostName){""};
    g_clear_pointer(&device->route, g_free);
    g_clear_pointer(&device->hardware, g_free);
    roster->is_changed = true;
}

// A device with neither token nor address is nothing.
static void lapse(Roster *roster, Device *device)
{
    if (device->digest)
        unseat(roster, device);
    else
        roster_remove(roster, device);
}

void roster_seat(Roster *roster, Device *device, HostName host)
{
    Device *holder = roster_find_host(roster, host.text);
    if (holder == device)
        return;
    if (holder)
        lapse(roster, holder);
    unseat(roster, device);
    device->host = host;
}

// Keeps the first thing seen, and compares later ones with it. `seen` may be NULL.
static bool stays_the_same(char **first, const char *seen)
{
    if (!*first)
        *first = g_strdup(seen);
    return !seen || strcmp(*first, seen) == 0;
}

static bool is_where_it_was(Device *device, const GArray *own)
{
    Endpoint address;
    endpoint_parse(device->host.text, &address);
    g_autofree char *route = network_describe_route(own, &address.any);
    g_autofree char *hardware = network_find_hardware(device->host.text);
    return stays_the_same(&device->route, route) && stays_the_same(&device->hardware, hardware);
}

void roster_review(Roster *roster, const GArray *own, bool has_slept)
{
    for (unsigned i = roster->devices->len; i-- > 0;) {
        Device *device = roster->devices->pdata[i];
        if (*device->host.text && (has_slept || !is_where_it_was(device, own)))
            lapse(roster, device);
    }
}

static Device *find(const Roster *roster, GEqualFunc matches, const char *key)
{
    unsigned index = 0;
    bool is_found = g_ptr_array_find_with_equal_func(roster->devices, key, matches, &index);
    return is_found ? roster->devices->pdata[index] : NULL;
}

static gboolean has_id(const void *device, const void *text)
{
    int id = ((const Device *)device)->id;
    return g_ascii_string_to_signed(text, 10, id, id, NULL, NULL);
}

static gboolean has_host(const void *device, const void *host)
{
    return strcmp(((const Device *)device)->host.text, host) == 0;
}

static gboolean has_token(const void *device, const void *token)
{
    const char *digest = ((const Device *)device)->digest;
    return digest && secret_matches(token, digest);
}

Device *roster_find_id(const Roster *roster, const char *id)
{
    return find(roster, has_id, id);
}

Device *roster_find_host(const Roster *roster, const char *host)
{
    return find(roster, has_host, host);
}

Device *roster_find_token(const Roster *roster, const char *token)
{
    return find(roster, has_token, token);
}

void roster_load(Roster *roster, const cJSON *stored)
{
    for (const cJSON *entry = stored ? stored->child : NULL; entry; entry = entry->next) {
        const char *label = json_text_at(entry, "label", NULL);
        const char *digest = json_text_at(entry, "token_sha256", NULL);
        if (label && digest)
            roster_add(roster, label, digest);
    }
    roster->is_unsaved = false;
}

cJSON *roster_save(const Roster *roster)
{
    cJSON *list = cJSON_CreateArray();
    for (unsigned i = 0; i < roster->devices->len; i++) {
        const Device *device = roster->devices->pdata[i];
        if (!device->digest)
            continue;
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "label", device->label);
        cJSON_AddStringToObject(entry, "token_sha256", device->digest);
        cJSON_AddItemToArray(list, entry);
    }
    return list;
}

cJSON *roster_capture(const Roster *roster)
{
    cJSON *list = cJSON_CreateArray();
    for (unsigned i = 0; i < roster->devices->len; i++) {
        const Device *device = roster->devices->pdata[i];
        const char *const texts[][2] = {{"label", device->label},
                                        {"digest", device->digest},
                                        {"host", device->host.text},
                                        {"route", device->route},
                                        {"hardware", device->hardware}};
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "id", device->id);
        for (size_t n = 0; n < G_N_ELEMENTS(texts); n++) {
            if (texts[n][1])
                cJSON_AddStringToObject(entry, texts[n][0], texts[n][1]);
        }
        cJSON_AddItemToArray(list, entry);
    }
    return list;
}

void roster_restore(Roster *roster, const cJSON *captured)
{
    while (roster->devices->len > 0)
        roster_remove(roster, roster->devices->pdata[0]);
    for (const cJSON *entry = captured->child; entry; entry = entry->next) {
        Device *device = roster_add(roster, json_text_at(entry, "label", NULL),
                                    json_text_at(entry, "digest", NULL));
        device->id = roster->last_id = cJSON_GetObjectItem(entry, "id")->valueint;
        g_strlcpy(device->host.text, json_text_at(entry, "host", NULL), sizeof device->host.text);
        device->route = g_strdup(json_text_at(entry, "route", NULL));
        device->hardware = g_strdup(json_text_at(entry, "hardware", NULL));
    }
}

GPtrArray *roster_describe(const Roster *roster)
{
    GPtrArray *entries = names_new();
    for (unsigned i = 0; i < roster->devices->len; i++) {
        const Device *device = roster->devices->pdata[i];
        g_autofree char *id = g_strdup_printf("%d", device->id);
        g_autoptr(cJSON) entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "id", id);
        cJSON_AddStringToObject(entry, "label", device->label);
        cJSON_AddStringToObject(entry, "address", device->host.text);
        g_ptr_array_add(entries, json_print_line(entry));
    }
    return entries;
}
