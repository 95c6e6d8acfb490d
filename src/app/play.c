#include "app/control.h"
#include "app/projector.h"
#include "app/verbs.h"

// Until the gig is over or the GL context is lost.
static void project(Gig *gig, Screen *screen)
{
    Projector *projector = projector_start(gig, screen);
    while (!gig->is_over && !projector_is_lost(projector))
        screen_wait(screen);
    projector_stop(projector);
}

// The show lives outside the picture, and carries on while that is started again.
static bool perform(Gig *gig, GError **error)
{
    Screen *screen = screen_open(gig, error);
    if (!screen)
        return false;
    bool ok = true;
    while (ok && !gig->is_over) {
        project(gig, screen);
        if (!gig->is_over) {
            report_mishap(gig->session->report,
                          "the graphics driver was reset; starting the picture again");
            ok = screen_reopen(screen, error);
        }
    }
    screen_close(screen);
    return ok;
}

ExitStatus run_play(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = NULL;
    ExitStatus status = session_start(&session, options);
    if (status != EXIT_DONE)
        return status;

    Pulse pulse = {0};
    Gig gig = {
        .session = session, .options = options, .started = g_get_monotonic_time(), .pulse = &pulse};
    Control *control = control_start(&gig, &error);
    if (!control)
        return exit_with(EXIT_FAILED, error);

    bool ok = perform(&gig, &error);
    control_stop(control);
    preview_clear(&gig.preview);
    return ok ? EXIT_DONE : exit_with(EXIT_FAILED, error);
}
