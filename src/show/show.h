// The show: a function of commands and time. It touches no clock, socket, file or GL, and has no
// lock of its own.
//
// Commands only change parameters. After each, the show is *settled*: every part compares what is
// wanted with what it has, and starts the transitions that are due.
#pragma once

#include "show/disperse.h"
#include "show/master.h"
#include "show/pointer.h"
#include "show/stage.h"
#include "show/waiting.h"

typedef struct {
    Registry *registry;
    Report *report;
    GHashTable *looks; // name to LookState
    Tempo tempo;
    Audio audio;
    Modulation modulation;
    Walk walk;
    Lettering lettering;
    Stage stage;
    Disperse disperse;
    Pointer pointer;
    Master master;

    Waiting changes, bursts; // a burst comes to the same in any order, so it keeps its own time
    double now;
    double settled;   // when
    bool has_started; // before that, nothing has a transition
} Show;

Show *show_new(Report *report);
void show_free(Show *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Show, show_free)

bool show_check_look_name(const Show *show, const char *name, GError **error);
// Adds a look, or a new version of one. It goes on stage only once it is `ready`.
// There must be a look before any of the calls below.
bool show_install_look(Show *show, Look *look, bool ready, GError **error);
// Ends the setting up. From here on, changes have transitions.
void show_start(Show *show);

// The frame for `now`. The caller clears it.
Frame show_evaluate(const Show *show);

// For those who change parameters directly: the moment of a change made now, and the settling.
Moment show_moment(const Show *show);
void show_settle(Show *show, Moment at);
