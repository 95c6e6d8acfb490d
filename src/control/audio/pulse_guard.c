// libsoundio 2.0.0 copies the names of PulseAudio's default sink and source without checking that
// there are any, at the start and after every change of device. It crashes when the last sink is
// unplugged. Nothing that we could ask first would close that gap, so this file stands between the
// two libraries: the dynamic linker gives libsoundio the function below in place of libpulse's.
#include <dlfcn.h>
#include <glib.h>
#include <pulse/introspect.h>

typedef struct {
    pa_server_info_cb_t callback;
    void *user;
} Asker;

static void answer_with_names(pa_context *context, const pa_server_info *info, void *data)
{
    const Asker *asker = data;
    pa_server_info named = info ? *info : (pa_server_info){0};
    if (!named.default_sink_name)
        named.default_sink_name = "";
    if (!named.default_source_name)
        named.default_source_name = "";
    asker->callback(context, &named, asker->user);
}

// An operation changes state once: when it has been answered or cancelled.
static void forget_asker(pa_operation *operation G_GNUC_UNUSED, void *asker)
{
    g_free(asker);
}

pa_operation *pa_context_get_server_info(pa_context *c, pa_server_info_cb_t cb, void *userdata)
{
    pa_operation *(*ask)(pa_context *, pa_server_info_cb_t, void *) =
        dlsym(RTLD_NEXT, "pa_context_get_server_info");
    Asker *asker = g_new(Asker, 1);
    *asker = (Asker){cb, userdata};
    pa_operation *operation = ask(c, answer_with_names, asker);
    if (operation)
        pa_operation_set_state_callback(operation, forget_asker, asker);
    else
        g_free(asker);
    return operation;
}
