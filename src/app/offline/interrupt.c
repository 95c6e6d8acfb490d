#include "app/offline/interrupt.h"

#include <glib.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

sigset_t interrupt_hold(void)
{
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&held, SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, NULL);
    return held;
}

bool interrupt_has_come(const sigset_t *held)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        if (sigismember(held, SIGNALS[i]) && sigismember(&pending, SIGNALS[i]))
            return true;
    }
    return false;
}

void interrupt_release(const sigset_t *held)
{
    pthread_sigmask(SIG_UNBLOCK, held, NULL);
}
