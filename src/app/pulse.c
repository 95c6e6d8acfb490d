#include "app/pulse.h"

void pulse_begin(Pulse *pulse, Worker worker)
{
    Chore *chore = &pulse->chores[worker];
    chore->serial++;
    chore->suspect_count = 0;
    chore->may_wait = false;
}

void pulse_suspect(Pulse *pulse, Worker worker, const Look *look)
{
    Chore *chore = &pulse->chores[worker];
    bool is_shipped = g_str_has_prefix(look->path, HALATION_DATA_DIR "/shaders/");
    if (!is_shipped && chore->suspect_count < SUSPECT_LIMIT) {
        g_strlcpy(chore->suspects[chore->suspect_count], look->digest, DIGEST_SIZE);
        chore->suspect_count++;
    }
}

void pulse_wait(Pulse *pulse, Worker worker)
{
    pulse->chores[worker].may_wait = true;
}

void pulse_note_edit(Pulse *pulse, const Look *look)
{
    g_strlcpy(pulse->edited, look->digest, DIGEST_SIZE);
    pulse->edited_at = g_get_monotonic_time();
}
