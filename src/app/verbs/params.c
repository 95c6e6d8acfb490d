#include "app/session/session.h"
#include "app/verbs/verbs.h"
#include "param/coerce.h"

#include <stdio.h>

static cJSON *describe(const Param *param)
{
    const ParamSpec *spec = &param->spec;
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "address", spec->address);
    cJSON_AddStringToObject(row, "type", param_type_name(spec->type));
    // As a fresh show has it, with the first word and palette.
    cJSON_AddItemToObject(row, "default",
                          spec->flags & PARAM_ACTION ? cJSON_CreateNull()
                                                     : coerce_to_json(param, &param->value));
    bool has_range = param_has_range(param);
    cJSON_AddItemToObject(row, "min",
                          has_range ? cJSON_CreateNumber(spec->min) : cJSON_CreateNull());
    cJSON_AddItemToObject(row, "max",
                          has_range ? cJSON_CreateNumber(spec->max) : cJSON_CreateNull());
    cJSON_AddStringToObject(row, "help", spec->help);
    if (spec->type == PARAM_CHOICE)
        cJSON_AddItemToObject(row, "choices",
                              cJSON_CreateStringArray((const char *const *)param->choices->pdata,
                                                      (int)param->choices->len));
    cJSON_AddStringToObject(row, "kind",
                            spec->flags & PARAM_ACTION      ? "action"
                            : spec->flags & PARAM_READ_ONLY ? "status"
                            : spec->flags & PARAM_SAVED     ? "patch"
                            : spec->flags & PARAM_VENUE     ? "venue"
                                                            : "live");
    return row;
}

static void print_row(const Param *param)
{
    const ParamSpec *spec = &param->spec;
    g_autoptr(GString) value = g_string_new(param_type_name(spec->type));
    if (param_has_range(param) && spec->type != PARAM_BOOL && spec->type != PARAM_COLOR)
        g_string_append_printf(value, " %g..%g", spec->min, spec->max);
    if (!(spec->flags & (PARAM_ACTION | PARAM_READ_ONLY))) {
        g_autoptr(cJSON) initial = coerce_to_json(param, &param->value);
        g_autofree char *text = json_print_line(initial);
        g_string_append_printf(value, " = %s", text);
    }
    printf("%-34s %-28s %s", spec->address, value->str, spec->help);
    for (unsigned i = 0; i < param->choices->len; i++)
        printf("%s%s%s", i ? ", " : " (", (char *)param->choices->pdata[i],
               i + 1 == param->choices->len ? ")" : "");
    putchar('\n');
}

ExitStatus run_params(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(options, false, &error);
    if (!session)
        return exit_with(EXIT_FAILED, error);
    // Starting the show changes a few defaults, so it is only done to fill the slots.
    bool has_state = options->operands[0] || options->settings || options->look;
    ExitStatus status = has_state ? session_begin(session, options) : EXIT_DONE;
    if (status != EXIT_DONE)
        return status;
    g_autoptr(GPtrArray) looks = g_ptr_array_ref(session->show->stage.look->choices);
    for (unsigned i = 0; i < looks->len; i++)
        show_wake(session->show, looks->pdata[i]);
    g_autoptr(cJSON) rows = cJSON_CreateArray();
    FOR_EACH_PARAM (param, session->show->registry->params) {
        if (options->json)
            cJSON_AddItemToArray(rows, describe(param));
        else
            print_row(param);
    }
    if (options->json) {
        g_autofree char *text = json_print(rows);
        fputs(text, stdout);
    }
    return EXIT_DONE;
}
