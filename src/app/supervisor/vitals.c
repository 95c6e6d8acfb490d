#include "app/supervisor/vitals.h"

void vitals_begin(Vitals *vitals, Worker worker)
{
    Chore *chore = &vitals->chores[worker];
    chore->serial++;
    chore->suspect_count = 0;
    chore->may_wait = false;
}

void vitals_suspect(Vitals *vitals, Worker worker, const Look *look)
{
    Chore *chore = &vitals->chores[worker];
    if (!look->is_shipped && chore->suspect_count < SUSPECT_LIMIT) {
        g_strlcpy(chore->suspects[chore->suspect_count], look->digest, DIGEST_SIZE);
        chore->suspect_count++;
    }
}

void vitals_suspect_only(Vitals *vitals, Worker worker, const Look *look)
{
    vitals->chores[worker].suspect_count = 0;
    vitals_suspect(vitals, worker, look);
}

void vitals_wait(Vitals *vitals, Worker worker)
{
    vitals->chores[worker].may_wait = true;
}

void vitals_note_edit(Vitals *vitals, const Look *look)
{
    g_strlcpy(vitals->edited, look->digest, DIGEST_SIZE);
    vitals->edited_at = g_get_monotonic_time();
}
