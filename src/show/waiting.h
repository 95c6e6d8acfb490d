// Commands that wait for one line of the grid, in the order that they came.
#pragma once

#include "show/tempo.h"

// A zeroed one is empty.
typedef struct {
    GQueue presses;
    int files; // added since it was cleared
    Mark line;
    bool may_change_word, may_change_look;
} Waiting;

// Those that are waiting already move to `line` too, so that the last one sent still wins.
bool waiting_add(Waiting *waiting, const Param *param, const Event *event, Mark line,
                 GError **error);
// Takes the first, unless what it names has gone meanwhile.
void waiting_take(Waiting *waiting, const Registry *registry, Moment at);
void waiting_clear(Waiting *waiting);

static inline bool waiting_is_empty(const Waiting *waiting)
{
    return waiting->presses.length == 0;
}
