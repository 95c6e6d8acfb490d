// Holds off Ctrl-C and its kin, so that a render can clear up before they end the program.
#pragma once

#include <signal.h>
#include <stdbool.h>

// Call it before any thread is started. The signals that it gives are for the two below.
sigset_t interrupt_hold(void);
bool interrupt_has_come(const sigset_t *held);
// Does not return if one has come.
void interrupt_release(const sigset_t *held);
