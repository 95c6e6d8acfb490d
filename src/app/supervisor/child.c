#include "app/supervisor/child.h"

#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

// Seconds to stop drawing, and then to finish its files.
enum { STAGE_GRACE = 10, FILES_GRACE = 60 };

bool lifeline_open(Lifeline *lifeline, Handover *handover, GError **error)
{
    lifeline->handover = handover;
    return g_unix_open_pipe(lifeline->ends, FD_CLOEXEC, error);
}

void lifeline_cut(Lifeline *lifeline)
{
    if (lifeline->ends[1] >= 0)
        close(lifeline->ends[1]);
    lifeline->ends[1] = -1;
}

static void *hold_on(void *data)
{
    Lifeline *lifeline = data;
    char byte = 0;
    while (read(lifeline->ends[0], &byte, 1) < 0 && errno == EINTR)
        continue;
    lifeline->handover->must_stop = true;
    g_usleep((gulong)STAGE_GRACE * G_USEC_PER_SEC);
    if (lifeline->handover->is_ending)
        g_usleep((gulong)FILES_GRACE * G_USEC_PER_SEC);
    raise(SIGKILL);
    return NULL;
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

pid_t child_fork(Lifeline *lifeline)
{
    pid_t pid = fork();
    if (pid == 0) {
        lifeline_cut(lifeline);
        g_thread_unref(g_thread_new("lifeline", hold_on, lifeline));
        sigset_t signals = stop_signals();
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    }
    return pid;
}

void stop_signals_hold(void)
{
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

bool stop_signals_take(void)
{
    sigset_t signals;
    sigpending(&signals);
    if (!sigismember(&signals, SIGINT) && !sigismember(&signals, SIGTERM))
        return false;
    signals = stop_signals();
    int taken = 0;
    return sigwait(&signals, &taken) == 0;
}
