#include "app/session/session.h"

#include "app/session/session_params.h"
#include "look/archive.h"
#include "show/dispatch.h"
#include "show/schedule.h"

enum { UNKNOWN_REMEMBERED = 1024, FAULTS_LISTED = 3 };

// The version on disk. A live show may begin with the one that ran last, and leave it to the loader
// to say what is wrong with the other.
static Look *first_version(const Session *session, Listing *listing, GError **error)
{
    g_autoptr(Look) look = catalog_read(session->catalog, listing, error);
    bool is_aside = look && session->is_live && !archive_check(look, error);
    if (look && !is_aside)
        return g_steal_pointer(&look);
    Look *last = is_aside || session->is_resumed ? catalog_recall(session->catalog, listing) : NULL;
    if (last)
        g_clear_error(error);
    return last;
}

static void install_catalog(Session *session, bool quiet)
{
    const GPtrArray *listings = session->catalog->listings;
    int left_out = 0;
    for (unsigned i = 0; i < listings->len; i++) {
        Listing *listing = listings->pdata[i];
        g_autoptr(GError) error = NULL;
        g_autoptr(Look) look = first_version(session, listing, &error);
        if (look && show_install_look(session->show, look, !session->is_live, &error))
            listing_accept(listing, look);
        else if (!quiet && !catalog_is_on_demand(session->catalog, listing))
            report_problem(session->report, listing->name, error->message);
        else if (!quiet && ++left_out <= FAULTS_LISTED)
            report_say("%s", error->message);
    }
    if (left_out > FAULTS_LISTED)
        report_say("%d shaders cannot be read; halation check %s lists them", left_out,
                   session->folders.shaders[0]);
}

Session *session_new(const Options *options, bool quiet, GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);
    session->report = report_new();
    session->is_live = options->verb == VERB_PLAY;
    session->is_resumed = options->resume;
    session->unknown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&session->turn);
    g_mutex_init(&session->lock);
    folders_init(&session->folders, options);

    Show *show = session->show = show_new(session->report);
    dispatch_init(show);
    shelf_init(&session->shelf, show, &session->lock, &session->folders);
    fetcher_init(&session->fetcher, show->registry, &session->folders,
                 session->shelf.params[SHELF_LOAD]);
    session_declare_params(session);
    session->hub = hub_new(
        &(Desk){.registry = show->registry, .lock = &session->lock, .report = session->report});
    session->catalog =
        catalog_new((const char *const *)session->folders.shaders, show_list_engine_names(show));
    install_catalog(session, quiet);
    if (g_hash_table_size(show->looks) == 0) {
        error_format(error, "there is no look in %s or %s", session->folders.shaders[0],
                     session->folders.shaders[1]);
        return NULL;
    }
    return g_steal_pointer(&session);
}

void session_free(Session *session)
{
    g_queue_clear_full(&session->snapshots, g_free);
    hub_free(session->hub);
    fetcher_clear(&session->fetcher);
    shelf_clear(&session->shelf);
    show_free(session->show);
    catalog_free(session->catalog);
    folders_clear(&session->folders);
    g_hash_table_unref(session->unknown);
    g_mutex_clear(&session->turn);
    g_mutex_clear(&session->lock);
    report_free(session->report);
    g_free(session);
}

// Takes the command, which is NULL if making it failed.
static bool apply_at_start(Session *session, Command *made, GError **error)
{
    g_autoptr(Command) command = made;
    return command && session_apply(session, 0, command, error);
}

static bool open_files(Session *session, const Options *options, GError **error)
{
    Fetcher *fetcher = &session->fetcher;
    const char *patch = options->operands[0];
    return (!patch || apply_at_start(session, fetcher_open_patch(fetcher, patch, error), error)) &&
           (!options->look ||
            apply_at_start(session, command_new_text("/look", options->look), error)) &&
           (!options->display ||
            apply_at_start(session, command_new_text("/output/display", options->display),
                           error)) &&
           (!options->words ||
            apply_at_start(session, fetcher_open_words(fetcher, options->words, error), error));
}

ExitStatus session_begin(Session *session, const Options *options)
{
    g_autoptr(GError) error = NULL;
    if (!open_files(session, options, &error))
        return exit_with(EXIT_FAILED, error);
    Param **master = session->show->master.params;
    if (options->reduced_motion)
        param_set_number(master[OUTPUT_REDUCED_MOTION], 1);
    if (options->fullscreen)
        param_set_number(master[OUTPUT_FULLSCREEN], 1);
    for (char **setting = options->settings; setting && *setting; setting++) {
        show_wake(session->show, *setting);
        if (!apply_at_start(session, dispatch_parse(session->show, *setting, &error), &error))
            return exit_with(EXIT_USAGE, error);
    }
    if (!session->is_live)
        param_set_number(master[OUTPUT_FADE_IN], 0);
    session->shelf.may_save = session->is_live;
    show_start(session->show);
    return EXIT_DONE;
}

ExitStatus session_start(Session **made, const Options *options)
{
    g_autoptr(GError) error = NULL;
    *made = session_new(options, false, &error);
    return *made ? session_begin(*made, options) : exit_with(EXIT_FAILED, error);
}

// As against asking, setting up the room, and moving the mouse.
static bool is_playing(const Command *command)
{
    static const char *const IDLE[] = {"/get",     "/sync",       "/snapshot",
                                       "/pointer", "/pointer/on", NULL};
    const char *address = dispatch_target(command);
    return !g_strv_contains(IDLE, address) && !g_str_has_prefix(address, "/output/");
}

// Finding the nearest address takes a while, and some controllers send an unknown one all night.
static bool is_worth_explaining(Session *session, const Command *command)
{
    if (registry_find(session->show->registry, dispatch_target(command)) ||
        address_is_pattern(command->address))
        return true;
    if (g_hash_table_size(session->unknown) >= UNKNOWN_REMEMBERED)
        g_hash_table_remove_all(session->unknown);
    return !report_is_flooded(session->report) &&
           g_hash_table_add(session->unknown, g_strndup(command->address, ADDRESS_LIMIT));
}

// An address, or one that is given to /get or to a modulation slot, may be of an on-demand look.
static void wake_named(Show *show, const Command *command)
{
    show_wake(show, dispatch_target(command));
    const char *text = command->args->len > 0 ? command_arg(command, 0)->text : NULL;
    if (text && *text == '/')
        show_wake(show, text);
}

// Adds a GError to `failures` for each command that fails and is worth a word.
static void run_batch(Session *session, double time, Command *const *commands, unsigned count,
                      GPtrArray *answers, GPtrArray *failures)
{
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&session->turn);
    g_autoptr(GPtrArray) prepared = commands_new();
    session->fetcher.fetched = 0;
    for (unsigned i = 0; i < count; i++) {
        GError *error = NULL;
        Command *command = fetcher_prepare(&session->fetcher, commands[i], &error);
        g_ptr_array_add(command ? prepared : failures, command ? (void *)command : error);
    }

    g_mutex_lock(&session->lock);
    session->answers = answers;
    session->answered = 0;
    schedule_advance(session->show, time);
    for (unsigned i = 0; i < prepared->len; i++) {
        GError *error = NULL;
        if (!session->was_played && is_playing(prepared->pdata[i]))
            session->was_played = true;
        wake_named(session->show, prepared->pdata[i]);
        bool explains = !session->is_live || is_worth_explaining(session, prepared->pdata[i]);
        if (dispatch_command(session->show, prepared->pdata[i], explains ? &error : NULL))
            recorder_note(session->recorder, prepared->pdata[i]);
        else if (error)
            g_ptr_array_add(failures, error);
    }
    g_mutex_unlock(&session->lock);
    shelf_write_saves(&session->shelf);
}

void session_run(Session *session, double time, const GPtrArray *commands, GPtrArray *answers)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    run_batch(session, time, (Command **)commands->pdata, commands->len, answers, failures);
    for (unsigned i = 0; i < failures->len; i++)
        report_mishap(session->report, ((GError *)failures->pdata[i])->message);
}

bool session_apply(Session *session, double time, Command *command, GError **error)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    run_batch(session, time, &command, 1, NULL, failures);
    if (failures->len > 0)
        g_propagate_error(error, failures->pdata[0]);
    return failures->len == 0;
}

bool session_install(Session *session, double time, Look *look, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    schedule_advance(session->show, time);
    if (!shelf_install_look(&session->shelf, look, error))
        return false;
    recorder_note_look(session->recorder, look);
    return true;
}

void session_poll_patch(Session *session, double time)
{
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&session->turn);
    shelf_poll(&session->shelf, time);
}

Frame session_frame(Session *session, double time)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    schedule_advance(session->show, time);
    Frame frame = show_evaluate(session->show);
    if (master_is_on(&session->show->master, OUTPUT_OVERLAY)) {
        g_autofree char *error = report_current(session->report);
        frame.notice = *error ? g_steal_pointer(&error) : NULL;
    }
    return frame;
}

char *session_take_snapshot(Session *session)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return g_queue_pop_head(&session->snapshots);
}

void session_publish(Session *session, int status, const Value *value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    param_follow(session->params[status], value);
}

double session_number(Session *session, const char *address)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return param_number(registry_find(session->show->registry, address));
}

char *session_text(Session *session, const char *address)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return g_strdup(param_text(registry_find(session->show->registry, address)));
}
