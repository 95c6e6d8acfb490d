// The show: a function of commands and time. It touches no clock, socket, file or GL, and has no
// lock of its own.
//
// Commands only change parameters. After each, the show is *settled*: every part compares what is
// wanted with what it has, and starts the transitions that are due.
#pragma once

#include "show/disperse.h"
#include "show/inserts.h"
#include "show/master.h"
#include "show/pointer.h"
#include "show/stage.h"
#include "show/waiting.h"

typedef struct {
    Registry *registry;
    Report *report;
    Library library;
    GHashTable *looks; // name to LookState, for those that have their addresses
    Tempo tempo;
    Audio audio;
    Modulation modulation;
    Walk walk;
    Lettering lettering;
    Stage stage;
    Inserts inserts;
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

bool show_check_look_name(const Show *show, const char *name, GError **error);
// The names that no look may have. Call it before there is a look.
GPtrArray *show_list_engine_names(const Show *show);
// Whether it can be installed under its name.
bool show_check_look(const Show *show, const Look *look, GError **error);
// Adds a look, an effect or a transition, or a new version of one. It is drawn only once `ready`.
// There must be a look before any of the calls below.
bool show_install_look(Show *show, Look *look, bool ready, GError **error);
// Gives an on-demand look its addresses. `name` may also be an address below it.
void show_wake(Show *show, const char *name);
// The names of the shaders that are wanted on screen, the look first.
GPtrArray *show_list_wanted(const Show *show);
// Ends the setting up. From here on, changes have transitions.
void show_start(Show *show);

// The frame for `now`. The caller clears it.
Frame show_evaluate(const Show *show);

// For those who change parameters directly: the moment of a change made now, and the settling.
Moment show_moment(const Show *show);
void show_settle(Show *show, Moment at);
