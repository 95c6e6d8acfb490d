#include "control/venue.h"

#include "control/venue_file.h"

#include <stdatomic.h>

enum { REST_MICROSECONDS = 500000 }; // between writes, however fast a corner is dragged

struct Venue {
    Report *report;
    cJSON *first;  // the file at the start
    cJSON *wanted; // the sections as they were last stored
    bool is_unsaved, has_failed;
    int64_t next_write;

    // The writer's, while there is one.
    GThread *writer;
    atomic_bool has_written;
    VenueFile file;
    VenueEdit edit;
    GError *failure;
};

Venue *venue_open(Report *report)
{
    Venue *venue = g_new0(Venue, 1);
    venue->report = report;
    g_autoptr(GError) error = NULL;
    if (!venue_file_open(&venue->file, &error))
        report_problem(report, venue->file.path, error->message);
    venue->first = cJSON_Duplicate(venue->file.tree, true);
    venue->wanted = cJSON_CreateObject();
    venue->edit.before = cJSON_Duplicate(venue->first, true);
    venue->edit.keys = cJSON_CreateObject();
    return venue;
}

const char *venue_path(const Venue *venue)
{
    return venue->file.path;
}

const cJSON *venue_section(const Venue *venue, const char *name)
{
    return cJSON_GetObjectItem(venue->first, name);
}

void venue_adopt(Venue *venue, const char *name, const char *key, cJSON *section)
{
    g_assert(!venue->writer);
    if (key)
        cJSON_AddStringToObject(venue->edit.keys, name, key);
    venue_edit_put(venue->edit.before, name, section);
}

void venue_store(Venue *venue, const char *name, cJSON *section)
{
    venue_edit_put(venue->wanted, name, section);
    venue->is_unsaved = true;
}

static void *write_edit(void *data)
{
    Venue *venue = data;
    venue_file_edit(&venue->file, &venue->edit, &venue->failure);
    venue->has_written = true;
    return NULL;
}

static bool has_changed(const Venue *venue)
{
    for (const cJSON *section = venue->wanted->child; section; section = section->next) {
        if (!cJSON_Compare(section, cJSON_GetObjectItem(venue->edit.before, section->string), true))
            return true;
    }
    return false;
}

static void start_writing(Venue *venue)
{
    venue->is_unsaved = false;
    if (!has_changed(venue)) {
        if (venue->has_failed) // what could not be saved has been taken back
            report_problem(venue->report, venue->file.path, NULL);
        return;
    }
    venue->edit.after = cJSON_Duplicate(venue->wanted, true);
    venue->has_written = false;
    venue->writer = g_thread_new("venue", write_edit, venue);
}

static void finish_writing(Venue *venue)
{
    g_thread_join(g_steal_pointer(&venue->writer));
    g_autoptr(cJSON) after = g_steal_pointer(&venue->edit.after);
    g_autoptr(GError) failure = g_steal_pointer(&venue->failure);
    report_problem(venue->report, venue->file.path, failure ? failure->message : NULL);
    venue->next_write = g_get_monotonic_time() + REST_MICROSECONDS;
    venue->has_failed = failure != NULL;
    venue->is_unsaved |= venue->has_failed;
    for (const cJSON *saved = failure ? NULL : after->child; saved; saved = saved->next)
        venue_edit_put(venue->edit.before, saved->string, cJSON_Duplicate(saved, true));
}

void venue_poll(Venue *venue)
{
    if (venue->writer && venue->has_written)
        finish_writing(venue);
    if (!venue->writer && venue->is_unsaved && g_get_monotonic_time() >= venue->next_write)
        start_writing(venue);
}

void venue_close(Venue *venue)
{
    if (venue->writer)
        finish_writing(venue);
    if (venue->is_unsaved)
        start_writing(venue);
    if (venue->writer)
        finish_writing(venue);
    venue_file_clear(&venue->file);
    cJSON_Delete(venue->edit.before);
    cJSON_Delete(venue->edit.keys);
    cJSON_Delete(venue->first);
    cJSON_Delete(venue->wanted);
    g_free(venue);
}
