#include "app/supervisor/handover.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

// Pages that are never written cost nothing.
static const size_t SIZE = sizeof(Handover) + 2 * (size_t)(CHECKPOINT_LIMIT + ADMISSIONS_LIMIT);

static Slate slate_at(char *memory, size_t limit)
{
    return (Slate){.limit = limit, .halves = {memory, memory + limit}};
}

Handover *handover_new(void)
{
    Handover *handover =
        mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (handover == MAP_FAILED)
        g_error("out of memory: %s", g_strerror(errno));
    handover->state = slate_at((char *)(handover + 1), CHECKPOINT_LIMIT);
    handover->admissions = slate_at(handover->state.halves[1] + CHECKPOINT_LIMIT, ADMISSIONS_LIMIT);
    return handover;
}

void handover_free(Handover *handover)
{
    munmap(handover, SIZE);
}

void slate_write(Slate *slate, const char *text)
{
    int spare = !slate->whole;
    if (g_strlcpy(slate->halves[spare], text, slate->limit) < slate->limit)
        slate->whole = spare;
}

cJSON *slate_read(const Slate *slate)
{
    return cJSON_Parse(slate->halves[slate->whole]);
}
