#include "app/loader.h"

#include "render/compiler.h"

enum { POLL_MICROSECONDS = 5000 };
// During a save a file is briefly missing, empty or partial, so a problem must last this long.
static const double PATIENCE = 0.1;
// Looks that are not on screen are polled once in this many rounds.
enum { BACKGROUND_ROUNDS = 10 };

typedef struct {
    bool was_tried; // in this GL context
    char *built;    // the digest of the version that the renderer has, or NULL
    char *problem;
    double problem_time;
} Progress;

struct Loader {
    Gig *gig;
    Screen *screen;
    Renderer *renderer;
    Compiler *compiler;
    GHashTable *progress; // Listing to Progress
    GThread *thread;
    atomic_bool is_stopping;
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

static bool put_on(Loader *loader, Listing *listing, Look *look, GError **error)
{
    Progress *progress = progress_of(loader, listing);
    if (g_strcmp0(look->digest, progress->built) == 0)
        return true;
    Rehearsal rehearsal = {screen_state(loader->screen).size};
    Pipeline *pipeline = compiler_build(loader->compiler, look, rehearsal, error);
    if (!pipeline)
        return false;
    composer_offer(renderer_composer(loader->renderer), pipeline);
    if (!session_install(loader->gig->session, gig_time(loader->gig), look, error))
        return false;
    listing_accept(listing, look);
    g_free(progress->built);
    progress->built = g_strdup(look->digest);
    return true;
}

// A look that has been deleted or renamed is no fault, unless it is the one that is playing.
static void tell_problem(Loader *loader, const Listing *listing, const char *problem)
{
    Session *session = loader->gig->session;
    g_autofree char *wanted = session_text(session, "/look");
    bool matters = g_str_equal(wanted, listing->name) || !listing_is_gone(listing);
    report_problem(session->report, listing->name, matters ? problem : NULL);
}

static void reload(Loader *loader, Listing *listing)
{
    Session *session = loader->gig->session;
    Progress *progress = progress_of(loader, listing);
    g_autofree char *old_problem = g_steal_pointer(&progress->problem);
    g_autofree char *old_digest = g_strdup(progress->built);
    g_autoptr(GError) error = NULL;
    g_autoptr(Look) look = catalog_read(session->catalog, listing, &error);
    if (!look || !put_on(loader, listing, look, &error)) {
        progress->problem = g_strdup(error->message);
        progress->problem_time = gig_time(loader->gig);
        return;
    }
    report_problem(session->report, listing->name, NULL);
    if (old_problem || g_strcmp0(old_digest, look->digest) != 0)
        report_say("Loaded the look %s", look->name);
}

// Returns whether there was anything to do.
static bool tend(Loader *loader, Listing *listing)
{
    Progress *progress = progress_of(loader, listing);
    if (progress->was_tried && !listing_is_stale(listing)) {
        if (progress->problem && gig_time(loader->gig) > progress->problem_time + PATIENCE)
            tell_problem(loader, listing, progress->problem);
        return false;
    }
    // In a new context the last good version comes first: the files may be broken by now.
    if (!progress->was_tried && listing->look)
        put_on(loader, listing, listing->look, NULL);
    progress->was_tried = true;
    reload(loader, listing);
    return true;
}

// Stops at the first that had work, so that the look on screen never waits behind many.
static bool tend_all(Loader *loader)
{
    Catalog *catalog = loader->gig->session->catalog;
    catalog_refresh(catalog);
    for (unsigned i = 0; i < catalog->listings->len; i++) {
        if (tend(loader, catalog->listings->pdata[i]))
            return true;
    }
    return false;
}

static void *run(void *data)
{
    Loader *loader = data;
    Session *session = loader->gig->session;
    screen_use(loader->screen, CONTEXT_COMPILE);
    loader->compiler = compiler_new();
    bool has_backlog = true;
    for (unsigned round = 0; !loader->is_stopping; round++) {
        g_autofree char *wanted = session_text(session, "/look");
        tend(loader, catalog_find(session->catalog, wanted));
        if (has_backlog || round % BACKGROUND_ROUNDS == 0)
            has_backlog = tend_all(loader);
        if (!has_backlog)
            g_usleep(POLL_MICROSECONDS);
    }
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
    loader->thread = g_thread_new("loader", run, loader);
    return loader;
}

void loader_stop(Loader *loader)
{
    loader->is_stopping = true;
    g_thread_join(loader->thread);
    g_hash_table_unref(loader->progress);
    g_free(loader);
}
