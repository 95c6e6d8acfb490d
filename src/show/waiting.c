#include "show/waiting.h"

enum { WAITING_LIMIT = 4096, WAITING_FILE_LIMIT = 64 };

typedef struct {
    char *address; // the Param may be gone by then
    Value value;
    Json *file;
} Press;

static void press_free(void *data)
{
    Press *press = data;
    g_free(press->address);
    value_clear(&press->value);
    g_clear_pointer(&press->file, json_unref);
    g_free(press);
}

bool waiting_add(Waiting *waiting, const Param *param, const Event *event, Mark line,
                 GError **error)
{
    if (waiting->presses.length >= WAITING_LIMIT)
        return error_set(error, "commands that wait for the beat are at the limit of %d",
                         WAITING_LIMIT);
    if (event->file && waiting->files >= WAITING_FILE_LIMIT)
        return error_set(error, "patches that wait for the beat are at the limit of %d",
                         WAITING_FILE_LIMIT);
    waiting->files += event->file != NULL;
    Press press = {g_strdup(param->spec.address), value_copy(event->value),
                   event->file ? json_ref(event->file) : NULL};
    g_queue_push_tail(&waiting->presses, g_memdup2(&press, sizeof press));
    waiting->line = line;
    return true;
}

void waiting_take(Waiting *waiting, const Registry *registry, Moment at)
{
    Press *press = g_queue_pop_head(&waiting->presses);
    Param *param = registry_find(registry, press->address);
    bool is_gone = !param || (param->spec.type == PARAM_CHOICE &&
                              names_find(param->choices, press->value.text) < 0);
    if (!is_gone)
        param_take(param, &(Event){.value = &press->value, .file = press->file, .at = at});
    press_free(press);
}

void waiting_clear(Waiting *waiting)
{
    g_queue_clear_full(&waiting->presses, press_free);
    *waiting = (Waiting){0};
}
