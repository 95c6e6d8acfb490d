#include "show/strays.h"

#include "show/patch_json.h"

static void adopt(Show *show, const Patch *found)
{
    g_autoptr(Patch) before = patch_capture(show, NULL);
    g_autoptr(Patch) after = patch_capture(show, NULL);
    FOR_EACH_PARAM (setting, found->values->params)
        registry_add_copy(after->values, setting->spec.address, setting);
    patch_apply(show, after, before, show_moment(show), 0);
    show_settle(show, show_moment(show));
}

cJSON *strays_sort_out(Show *show, const Patch *had)
{
    g_autoptr(Patch) found = had->unknown->child ? patch_salvage(show, had->unknown) : NULL;
    if (found) {
        patch_report(found, show->report);
        if (found->values->params->len > 0)
            adopt(show, found);
    }
    cJSON *strays = cJSON_Duplicate((found ? found : had)->unknown, true);
    FOR_EACH_PARAM (setting, had->values->params) {
        if (!registry_find(show->registry, setting->spec.address))
            patch_put_setting(strays, setting);
    }
    return strays;
}
