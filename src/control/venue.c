#include "control/venue.h"

#include "base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum { VENUE_VERSION = 1, VENUE_FILE_LIMIT = 8 * 1024 * 1024 };

struct Venue {
    Report *report;
    char *path;
    cJSON *stored; // the sections that this run has changed
    cJSON *read;   // the file's
    bool is_damaged, is_unsaved;
};

static void read_file(Venue *venue)
{
    cJSON_Delete(venue->read);
    bool exists = g_file_test(venue->path, G_FILE_TEST_EXISTS);
    g_autoptr(GError) error = NULL;
    g_autoptr(Json) json = exists ? json_read(venue->path, VENUE_FILE_LIMIT, &error) : NULL;
    bool is_ours =
        json &&
        (cJSON_GetNumberValue(cJSON_GetObjectItem(json->root, "version")) == VENUE_VERSION ||
         json_fail(json, json->root, &error, "not a venue file of version %d", VENUE_VERSION));
    venue->is_damaged = exists && !is_ours;
    venue->read = is_ours ? cJSON_Duplicate(json->root, true) : cJSON_CreateObject();
    if (!is_ours)
        cJSON_AddNumberToObject(venue->read, "version", VENUE_VERSION);
    if (error)
        report_mishap(venue->report, error->message);
}

Venue *venue_open(Report *report)
{
    Venue *venue = g_new0(Venue, 1);
    venue->report = report;
    venue->path = g_build_filename(g_get_user_config_dir(), "halation", "venue.json", NULL);
    venue->stored = cJSON_CreateObject();
    read_file(venue);
    return venue;
}

void venue_free(Venue *venue)
{
    g_free(venue->path);
    cJSON_Delete(venue->stored);
    cJSON_Delete(venue->read);
    g_free(venue);
}

const cJSON *venue_section(const Venue *venue, const char *name)
{
    const cJSON *stored = cJSON_GetObjectItem(venue->stored, name);
    return stored ? stored : cJSON_GetObjectItem(venue->read, name);
}

static void put(cJSON *object, const char *name, cJSON *section)
{
    cJSON_DeleteItemFromObject(object, name);
    cJSON_AddItemToObject(object, name, section);
}

void venue_store(Venue *venue, const char *name, cJSON *section)
{
    put(venue->stored, name, section);
    venue->is_unsaved = true;
}

static bool write_file(Venue *venue, GError **error)
{
    // Again, so as to keep the sections that another running Halation has changed.
    read_file(venue);
    g_autofree char *aside = g_strconcat(venue->path, ".damaged", NULL);
    if (venue->is_damaged && g_rename(venue->path, aside) != 0)
        return error_set(error, "cannot set %s aside: %s", venue->path, g_strerror(errno));
    for (const cJSON *section = venue->stored->child; section; section = section->next)
        put(venue->read, section->string, cJSON_Duplicate(section, true));
    g_autofree char *text = json_print(venue->read);
    return file_write(venue->path, text, strlen(text), error);
}

void venue_flush(Venue *venue)
{
    g_autoptr(GError) error = NULL;
    if (venue->is_unsaved && !write_file(venue, &error))
        report_mishap(venue->report, error->message);
    venue->is_unsaved = false;
}
