#include "app/live/loader.h"

#include "render/compiler.h"
#include "render/trial.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { POLL_MICROSECONDS = 5000 };
// During a save a file is briefly missing, empty or partial, so a problem must last this long.
static const double PATIENCE = 0.1;
// Looks that are not on screen are polled once in this many rounds.
enum { BACKGROUND_ROUNDS = 10 };
// After a death they wait for about a second, so that a second death shows whose fault it is.
enum { QUIET_ROUNDS = 200 };
static const double SLOWEST_PASS = 1; // seconds

typedef struct {
    bool was_tried;
    char *built;  // the digest of the version that the renderer has, or NULL
    bool is_kept; // a copy of that version has been made
    char *problem;
    double problem_time;
} Progress;

struct Loader {
    Gig *gig;
    Screen *screen;
    Renderer *renderer;
    Compiler *compiler;
    Trial *trial;
    GHashTable *progress; // Listing to Progress
    GThread *thread;
    atomic_bool is_stopping;

    GMutex lock;
    GHashTable *drawn; // a look's name to the digest of the version last drawn
};

static void progress_free(void *data)
{
    Progress *progress = data;
    g_free(progress->built);
    g_free(progress->problem);
    g_free(progress);
}

static Progress *progress_of(Loader *loader, Listing *listing)
{
    if (!g_hash_table_contains(loader->progress, listing))
        g_hash_table_insert(loader->progress, listing, g_new0(Progress, 1));
    return g_hash_table_lookup(loader->progress, listing);
}

// The renderer takes even a pipeline that is refused: it alone may delete programs.
static bool build(Loader *loader, Look *look, GError **error)
{
    Size picture = screen_state(loader->screen).size;
    double scale = session_number(loader->gig->session, "/output/scale");
    Vitals *vitals = loader->gig->vitals;
    vitals_begin(vitals, WORKER_LOADER);
    vitals_suspect(vitals, WORKER_LOADER, look);
    Pipeline *pipeline = compiler_build(loader->compiler, look, (Rehearsal){picture}, error);
    bool ok = pipeline &&
              trial_judge(loader->trial, pipeline, picture, SLOWEST_PASS / (scale * scale), error);
    if (pipeline)
        composer_offer(renderer_composer(loader->renderer), pipeline);
    vitals_begin(vitals, WORKER_LOADER);
    vitals_wait(vitals, WORKER_LOADER);
    return ok;
}

static bool put_on(Loader *loader, Listing *listing, Look *look, GError **error)
{
    Progress *progress = progress_of(loader, listing);
    if (g_strcmp0(look->digest, progress->built) == 0)
        return true;
    if (progress->built)
        vitals_note_edit(loader->gig->vitals, look);
    if (!build(loader, look, error) ||
        !session_install(loader->gig->session, gig_time(loader->gig), look, error))
        return false;
    listing_accept(listing, look);
    g_free(progress->built);
    progress->built = g_strdup(look->digest);
    progress->is_kept = false;
    return true;
}

// A show that is taken up again goes on with what it was playing, though the files are broken.
static void fall_back(Loader *loader, Listing *listing)
{
    Session *session = loader->gig->session;
    if (!session->is_resumed || progress_of(loader, listing)->built)
        return;
    g_autoptr(Look) look = catalog_recall(session->catalog, listing);
    if (look)
        put_on(loader, listing, look, NULL);
}

static void keep_if_drawn(Loader *loader, const Listing *listing, Progress *progress)
{
    if (!progress->built || progress->is_kept)
        return;
    g_mutex_lock(&loader->lock);
    progress->is_kept =
        g_strcmp0(g_hash_table_lookup(loader->drawn, listing->name), progress->built) == 0;
    g_mutex_unlock(&loader->lock);
    if (progress->is_kept)
        catalog_keep(loader->gig->session->catalog, listing);
}

static GPtrArray *list_wanted(Session *session)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return show_list_wanted(session->show);
}

// A shader that is on demand, deleted or renamed is no fault, unless it is playing.
static void tell_problem(Loader *loader, const Listing *listing, const char *problem)
{
    Session *session = loader->gig->session;
    g_autoptr(GPtrArray) wanted = list_wanted(session);
    bool matters = names_find(wanted, listing->name) >= 0 ||
                   !(listing_is_gone(listing) || catalog_is_on_demand(session->catalog, listing));
    report_problem(session->report, listing->name, matters ? problem : NULL);
}

static void reload(Loader *loader, Listing *listing)
{
    Session *session = loader->gig->session;
    Progress *progress = progress_of(loader, listing);
    g_autofree char *old_problem = g_steal_pointer(&progress->problem);
    g_autofree char *old_digest = g_strdup(progress->built);
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = catalog_read_live(session->catalog, listing, &error);
    if (!look || !put_on(loader, listing, look, &error)) {
        progress->problem = g_strdup(error->message);
        progress->problem_time = gig_time(loader->gig);
        fall_back(loader, listing);
        return;
    }
    report_problem(session->report, listing->name, NULL);
    if (old_problem || g_strcmp0(old_digest, look->digest) != 0)
        report_say("Loaded the %s %s", look_kind_name(look->kind), look->name);
}

// Returns whether there was anything to do.
static bool tend(Loader *loader, Listing *listing)
{
    Progress *progress = progress_of(loader, listing);
    keep_if_drawn(loader, listing, progress);
    if (progress->was_tried && !listing_is_stale(listing)) {
        if (progress->problem && gig_time(loader->gig) > progress->problem_time + PATIENCE)
            tell_problem(loader, listing, progress->problem);
        return false;
    }
    // The version that the show was started with comes first: the files may be broken by now.
    if (!progress->was_tried && listing->look)
        put_on(loader, listing, listing->look, NULL);
    progress->was_tried = true;
    reload(loader, listing);
    return true;
}

// Of a shader that is on demand and has never been wanted, the show needs only to know.
static void shelve(Loader *loader, Listing *listing)
{
    Session *session = loader->gig->session;
    if (listing->look || !listing_is_stale(listing))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = catalog_read_live(session->catalog, listing, &error);
    g_mutex_lock(&session->lock);
    bool is_installed = look && show_install_look(session->show, look, false, &error);
    g_mutex_unlock(&session->lock);
    if (is_installed)
        listing_accept(listing, look);
    else if (!listing_is_gone(listing))
        report_mishap(session->report, error->message);
}

// Stops at the first that had work, so that the look on screen never waits behind many.
static bool tend_all(Loader *loader)
{
    Catalog *catalog = loader->gig->session->catalog;
    catalog_refresh(catalog);
    for (unsigned i = 0; i < catalog->listings->len; i++) {
        Listing *listing = catalog->listings->pdata[i];
        if (catalog_is_on_demand(catalog, listing) && !progress_of(loader, listing)->was_tried)
            shelve(loader, listing);
        else if (tend(loader, listing))
            return true;
    }
    return false;
}

// Stops at the first that had work, since by then the performer may want others.
static bool tend_wanted(Loader *loader)
{
    Session *session = loader->gig->session;
    g_autoptr(GPtrArray) wanted = list_wanted(session);
    for (unsigned i = 0; i < wanted->len; i++) {
        if (tend(loader, catalog_find(session->catalog, wanted->pdata[i])))
            return true;
    }
    return false;
}

// A shader compiler leaves megabytes behind, which glibc would keep.
static void give_back_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void *run(void *data)
{
    Loader *loader = data;
    screen_use(loader->screen, CONTEXT_COMPILE);
    loader->compiler = compiler_new();
    loader->trial = trial_new();
    unsigned quiet_rounds = loader->gig->is_restart ? QUIET_ROUNDS : 0;
    bool has_backlog = false;
    for (unsigned round = 0; !loader->is_stopping; round++) {
        if (tend_wanted(loader))
            continue;
        bool had_backlog = has_backlog;
        if (has_backlog || (round >= quiet_rounds && round % BACKGROUND_ROUNDS == 0))
            has_backlog = tend_all(loader);
        if (had_backlog && !has_backlog)
            give_back_memory();
        if (!has_backlog)
            g_usleep(POLL_MICROSECONDS);
    }
    trial_free(loader->trial);
    compiler_free(loader->compiler);
    screen_use(loader->screen, CONTEXT_NONE);
    return NULL;
}

Loader *loader_start(Gig *gig, Screen *screen, Renderer *renderer)
{
    Loader *loader = g_new0(Loader, 1);
    loader->gig = gig;
    loader->screen = screen;
    loader->renderer = renderer;
    loader->progress = g_hash_table_new_full(NULL, NULL, NULL, progress_free);
    g_mutex_init(&loader->lock);
    loader->drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    loader->thread = g_thread_new("loader", run, loader);
    return loader;
}

void loader_stop(Loader *loader)
{
    loader->is_stopping = true;
    g_thread_join(loader->thread);
    g_hash_table_unref(loader->progress);
    g_hash_table_unref(loader->drawn);
    g_mutex_clear(&loader->lock);
    g_free(loader);
}

void loader_note_drawn(Loader *loader, const Look *look)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loader->lock);
    if (g_strcmp0(g_hash_table_lookup(loader->drawn, look->name), look->digest) != 0)
        g_hash_table_insert(loader->drawn, g_strdup(look->name), g_strdup(look->digest));
}
