#include "app/live/autosave.h"
#include "app/live/control.h"
#include "app/live/projector.h"
#include "app/session/checkpoint.h"
#include "app/supervisor/supervisor.h"
#include "app/verbs/verbs.h"

#include <unistd.h>

// Nothing of GL can be trusted after a reset, not even to close, so the process just ends.
static void abandon(const Gig *gig, Autosave *autosave)
{
    autosave_stop(autosave);
    if (!gig->options->unsupervised)
        _exit(EXIT_LOST_CONTEXT);
    report_say("the graphics driver was reset");
    _exit(EXIT_FAILED);
}

static bool project(Gig *gig, Autosave *autosave, GError **error)
{
    Handover *handover = gig->handover;
    vitals_begin(gig->vitals, WORKER_LOADER); // a driver can hang as it opens
    Screen *screen = screen_open(gig, error);
    vitals_wait(gig->vitals, WORKER_LOADER);
    if (!screen)
        return false;
    handover->has_started = true;
    Projector *projector = projector_start(gig, screen);
    while (!gig->is_over && !handover->must_stop) {
        screen_wait(screen);
        if (projector_is_lost(projector))
            abandon(gig, autosave);
    }
    projector_stop(projector);
    handover->is_ending = true;
    screen_close(screen);
    return true;
}

// What the command line set up is in the state by now, or has been changed since.
static Options options_for_restart(const Options *given, const Handover *handover)
{
    Options options = *given;
    options.operands += g_strv_length(options.operands);
    options.look = options.words = options.display = NULL;
    options.settings = NULL;
    options.fullscreen = options.reduced_motion = false;
    options.headless = !handover->whereabouts.has_window;
    options.resume = true;
    options.port = handover->port;
    options.tcp_port = handover->tcp_port;
    return options;
}

static ExitStatus set_up(Gig *gig)
{
    Session *session = gig->session;
    autosave_recall(gig);
    ExitStatus status = session_begin(session, gig->options);
    if (gig->is_restart) {
        param_set_number(session->show->master.params[OUTPUT_FADE_IN], 0);
        report_recall_mishap(session->report, gig->handover->last_death);
    }
    return status;
}

// Once there is an audience, the show goes on without what cannot be opened again.
static ExitStatus start_outputs(Gig *gig)
{
    Session *session = gig->session;
    const char *record = gig->options->record;
    g_autoptr(GError) error = NULL;
    if (record)
        session->recorder = session->shelf.recorder =
            recorder_start(record, session->show, checkpoint_capture(session, 0), &error);
    bool has_alpha = session_number(session, "/output/transparent") != 0;
    ExitStatus status =
        error ? EXIT_FAILED
              : feed_start(&gig->feed, gig->options, has_alpha, session->report, &error);
    if (error)
        report_problem(session->report, "the outputs", error->message);
    return gig->is_restart ? EXIT_DONE : status;
}

static void stop_outputs(Gig *gig)
{
    recorder_stop(gig->session->recorder, gig_time(gig));
    feed_stop(gig->feed);
}

static bool run_show(Gig *gig, GError **error)
{
    Control *control = control_start(gig, error);
    if (!control)
        return false;
    Autosave *autosave = autosave_start(gig);
    gig->handover->starts_plain = false;
    bool ok = project(gig, autosave, error);
    control_stop(control);
    autosave_stop(autosave);
    preview_clear(&gig->preview);
    return ok;
}

// One renderer's life.
static int perform(const Options *given, Handover *handover)
{
    bool is_restart = handover->has_started;
    Options options = is_restart ? options_for_restart(given, handover) : *given;
    int failure = is_restart ? EXIT_NO_SCREEN : EXIT_FAILED;
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(&options, false, &error);
    if (!session)
        return exit_with(failure, error);
    Gig gig = {.session = session,
               .options = &options,
               .started = g_get_monotonic_time(),
               .handover = handover,
               .vitals = &handover->vitals,
               .is_restart = is_restart};
    ExitStatus status = set_up(&gig);
    if (status == EXIT_DONE)
        status = start_outputs(&gig);
    bool ok = status != EXIT_DONE || run_show(&gig, &error);
    stop_outputs(&gig);
    return ok ? status : exit_with(failure, error);
}

ExitStatus run_play(const Options *options)
{
    report_never_wait();
    g_autoptr(Handover) handover = handover_new();
    return options->unsupervised ? perform(options, handover)
                                 : supervise(perform, options, handover);
}
