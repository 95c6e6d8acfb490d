#include "app/supervisor/supervisor.h"

#include "app/supervisor/child.h"
#include "app/supervisor/curtain.h"
#include "app/supervisor/inquest.h"
#include "base/report.h"
#include "look/archive.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Hangs are counted in ticks, not read off a clock, so that sleep and Ctrl-Z do not pass for one.
enum { TICKS_PER_SECOND = 50 };
static const int HANG_SECONDS[WORKER_COUNT] = {
    [WORKER_PROJECTOR] = 4, [WORKER_LOADER] = 60, [WORKER_CONTROL] = 15};
// A worker that has waited this long when another hangs may be the cause.
enum { STUCK_SECONDS = 2 };
// Times as long before the first picture, while caches are cold.
enum { START_PATIENCE = 3 };

typedef struct {
    Perform perform;
    const Options *options;
    Handover *handover;
    Lifeline lifeline;
    pid_t renderer, curtain; // 0 for none
    bool may_start_curtain;  // once for each renderer
    int stops;               // how often it has been asked to
    Inquest inquest;
} Supervisor;

// How long a worker has been at one chore.
typedef struct {
    unsigned serial;
    int ticks;
} Wait;

static void keep_curtain(Supervisor *supervisor)
{
    if (supervisor->curtain && waitpid(supervisor->curtain, NULL, WNOHANG) != 0)
        supervisor->curtain = 0;
    const Options *options = supervisor->options;
    bool is_wanted = (options->fullscreen && !options->headless) ||
                     supervisor->handover->whereabouts.is_fullscreen;
    if (supervisor->curtain || !is_wanted || !supervisor->may_start_curtain || supervisor->stops)
        return;
    supervisor->may_start_curtain = false;
    pid_t pid = child_fork(&supervisor->lifeline);
    if (pid == 0) {
        curtain_run(supervisor->handover);
        _exit(EXIT_DONE);
    }
    supervisor->curtain = MAX(pid, 0);
}

// The first signal asks the renderer to stop, and a second ends one that is slow to.
static void heed_signals(Supervisor *supervisor)
{
    if (!stop_signals_take())
        return;
    lifeline_cut(&supervisor->lifeline);
    if (++supervisor->stops > 1 && supervisor->renderer)
        kill(supervisor->renderer, SIGKILL);
}

static void tick(Supervisor *supervisor)
{
    keep_curtain(supervisor);
    g_usleep(G_USEC_PER_SEC / TICKS_PER_SECOND);
    heed_signals(supervisor);
}

static bool has_hung(const Handover *handover, Wait *waits, Death *death)
{
    int patience = handover->has_drawn ? 1 : START_PATIENCE;
    bool has_hung = false;
    for (int i = 0; i < WORKER_COUNT; i++) {
        const Chore *chore = &handover->vitals.chores[i];
        unsigned serial = chore->serial;
        bool is_same = serial != 0 && serial == waits[i].serial && !chore->may_wait;
        waits[i] = (Wait){serial, is_same ? waits[i].ticks + 1 : 0};
        has_hung |= waits[i].ticks > patience * HANG_SECONDS[i] * TICKS_PER_SECOND;
    }
    for (int i = 0; has_hung && i < WORKER_COUNT; i++)
        death->is_stuck[i] = waits[i].ticks > STUCK_SECONDS * TICKS_PER_SECOND;
    return has_hung;
}

static Cause cause_of(int status)
{
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGKILL ? DEATH_KILLED : DEATH_CRASHED;
    return WEXITSTATUS(status) == EXIT_LOST_CONTEXT ? DEATH_LOST_CONTEXT
           : WEXITSTATUS(status) == EXIT_NO_SCREEN  ? DEATH_NO_SCREEN
                                                    : DEATH_CRASHED;
}

static bool start_renderer(Supervisor *supervisor)
{
    Handover *handover = supervisor->handover;
    memset(&handover->vitals, 0, sizeof handover->vitals);
    handover->has_drawn = false;
    pid_t pid = child_fork(&supervisor->lifeline);
    if (pid == 0)
        exit(supervisor->perform(supervisor->options, handover));
    if (pid < 0)
        report_say("cannot start the renderer: %s", g_strerror(errno));
    supervisor->renderer = MAX(pid, 0);
    supervisor->may_start_curtain = true;
    return pid > 0;
}

// Returns its status, as from waitpid.
static int watch_renderer(Supervisor *supervisor, Death *death)
{
    Handover *handover = supervisor->handover;
    Wait waits[WORKER_COUNT] = {0};
    bool hung = false;
    int status = 0;
    death->born = g_get_monotonic_time();
    while (waitpid(supervisor->renderer, &status, WNOHANG) == 0) {
        if (!hung && !handover->is_ending && has_hung(handover, waits, death))
            hung = kill(supervisor->renderer, SIGKILL) == 0;
        tick(supervisor);
    }
    supervisor->renderer = 0;
    heed_signals(supervisor); // Ctrl-C may have reached the renderer first
    death->died = g_get_monotonic_time();
    death->cause = hung ? DEATH_HUNG : cause_of(status);
    death->had_drawn = handover->has_drawn;
    return status;
}

static char *describe(const Death *death, int status)
{
    if (death->cause == DEATH_HUNG)
        return g_strdup("the renderer hung");
    if (death->cause == DEATH_LOST_CONTEXT)
        return g_strdup("the graphics driver was reset");
    if (WIFSIGNALED(status))
        return g_strdup_printf("the renderer died (%s)", g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("the renderer died (exit status %d)", WEXITSTATUS(status));
}

static const char *deed_of(const Death *death)
{
    return death->cause == DEATH_HUNG           ? "hung the renderer"
           : death->cause == DEATH_LOST_CONTEXT ? "made the graphics driver reset"
                                                : "crashed the renderer";
}

// The next renderer shows the news at /status/error.
static void tell(Handover *handover, const char *what, const Finding *finding)
{
    g_autofree char *when = g_strdup_printf(" in %d s", (int)(finding->wait / G_TIME_SPAN_SECOND));
    g_snprintf(handover->last_death, sizeof handover->last_death, "%s; starting it again%s%s", what,
               finding->wait > 0 ? when : "",
               finding->drops_settings ? ", with the default settings, as it keeps dying" : "");
    report_say("%s", handover->last_death);
}

static void prepare_restart(Supervisor *supervisor, const Death *death, int status)
{
    Handover *handover = supervisor->handover;
    Finding finding = inquest_hold(&supervisor->inquest, death, &handover->vitals);
    g_autoptr(GError) error = NULL;
    if (*finding.culprit && !archive_set_aside(finding.culprit, deed_of(death), &error))
        report_say("cannot set the shader aside: %s", error->message);
    handover->starts_plain |= finding.drops_settings;
    g_autofree char *what = describe(death, status);
    if (death->cause != DEATH_NO_SCREEN)
        tell(handover, what, &finding);
    while (!supervisor->stops && g_get_monotonic_time() < death->died + finding.wait)
        tick(supervisor);
}

static int final_status(const Death *death, int status)
{
    if (death->cause == DEATH_NO_SCREEN) // it was stopped while it waited for one
        return EXIT_DONE;
    if (WIFEXITED(status))
        return death->cause == DEATH_CRASHED ? WEXITSTATUS(status) : EXIT_FAILED;
    if (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM) // before it was listening
        return EXIT_DONE;
    g_autofree char *what = describe(death, status);
    report_say("%s", what);
    return EXIT_FAILED;
}

static int keep_playing(Supervisor *supervisor)
{
    const Handover *handover = supervisor->handover;
    while (!supervisor->stops) {
        if (!start_renderer(supervisor))
            return EXIT_FAILED;
        Death death = {0};
        int status = watch_renderer(supervisor, &death);
        if (supervisor->stops || handover->is_ending || !handover->has_started)
            return final_status(&death, status);
        prepare_restart(supervisor, &death, status);
    }
    return EXIT_DONE;
}

int supervise(Perform perform, const Options *options, Handover *handover)
{
    Supervisor supervisor = {.perform = perform, .options = options, .handover = handover};
    g_autoptr(GError) error = NULL;
    if (!lifeline_open(&supervisor.lifeline, handover, &error))
        return exit_with(EXIT_FAILED, error);
    signal(SIGCHLD,
           SIG_DFL); // whoever started us may have ignored it, and there would be no status
    stop_signals_hold();
    int status = keep_playing(&supervisor);
    if (supervisor.curtain) {
        kill(supervisor.curtain, SIGKILL);
        waitpid(supervisor.curtain, NULL, 0);
    }
    return status;
}
