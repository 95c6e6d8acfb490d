#include "app/supervisor/inquest.h"

#include <string.h>

// After so many deaths in a row the settings are dropped; after so many failures, it slows down.
enum { DEATHS_TO_DROP = 5, QUICK_RESTARTS = 5 };
static const int64_t HEALTHY_LIFE = HEALTHY_SECONDS * G_TIME_SPAN_SECOND;
static const int64_t FRESH_EDIT = 10 * G_TIME_SPAN_SECOND;
static const int64_t LONGEST_WAIT = 30 * G_TIME_SPAN_SECOND;
static const int64_t SCREEN_WAIT = G_TIME_SPAN_SECOND;

static int count_suspects(const Chore *chore)
{
    return CLAMP(chore->suspect_count, 0, SUSPECT_LIMIT);
}

static bool suspects(const Chore *chore, const char *digest)
{
    for (int i = 0; i < count_suspects(chore); i++) {
        if (strncmp(chore->suspects[i], digest, DIGEST_SIZE) == 0)
            return true;
    }
    return false;
}

// A look that was being compiled comes before those on screen, which had been running until then.
static Worker find_worker(const Death *death, const Vitals *vitals)
{
    if (death->is_stuck[WORKER_CONTROL]) // no shader can stop that
        return WORKER_CONTROL;
    if (death->cause == DEATH_HUNG && !death->is_stuck[WORKER_LOADER])
        return WORKER_PROJECTOR;
    return count_suspects(&vitals->chores[WORKER_LOADER]) > 0 ? WORKER_LOADER : WORKER_PROJECTOR;
}

// One death is proof only of a look that hung by itself. Otherwise it takes two in a row.
static const char *find_culprit(const Inquest *inquest, const Death *death, const Chore *chore)
{
    bool is_alone = death->is_stuck[WORKER_LOADER] != death->is_stuck[WORKER_PROJECTOR];
    for (int i = 0; i < count_suspects(chore); i++) {
        if ((is_alone && count_suspects(chore) == 1) ||
            suspects(&inquest->suspected, chore->suspects[i]))
            return chore->suspects[i];
    }
    return NULL;
}

static int64_t wait_after(int failures)
{
    int doublings = MIN(failures - QUICK_RESTARTS - 1, 8);
    return doublings < 0 ? 0 : MIN(G_TIME_SPAN_SECOND << doublings, LONGEST_WAIT);
}

Finding inquest_hold(Inquest *inquest, const Death *death, const Vitals *vitals)
{
    if (death->died - death->born > HEALTHY_LIFE)
        *inquest = (Inquest){0};
    Finding finding = {0};
    if (death->cause == DEATH_NO_SCREEN)
        return (Finding){.wait = SCREEN_WAIT};
    if (death->cause == DEATH_KILLED)
        return (Finding){.wait = death->had_drawn ? 0 : wait_after(++inquest->failures)};

    const Chore *chore = &vitals->chores[find_worker(death, vitals)];
    // An edit that kills at once is the performer's doing, however often, and no loop.
    if (death->died - vitals->edited_at < FRESH_EDIT && suspects(chore, vitals->edited)) {
        memcpy(finding.culprit, vitals->edited, DIGEST_SIZE - 1);
        return finding;
    }
    const char *culprit = find_culprit(inquest, death, chore);
    if (culprit)
        memcpy(finding.culprit, culprit, DIGEST_SIZE - 1);
    memcpy(&inquest->suspected, chore, sizeof *chore);
    finding.drops_settings = ++inquest->deaths == DEATHS_TO_DROP;
    finding.wait = wait_after(++inquest->failures);
    return finding;
}
