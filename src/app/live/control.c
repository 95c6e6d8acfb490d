#include "app/live/control.h"

#include "app/session/hearing.h"
#include "app/session/session_params.h"
#include "app/session/status.h"
#include "control/access/gate.h"
#include "control/audio/input.h"

#include <string.h>

enum { POLL_MILLISECONDS = 50 };
static const int STOP_SIGNALS[] = {SIGINT, SIGTERM};

struct Control {
    Gig *gig;
    uv_loop_t loop;
    GThread *thread;
    uv_timer_t poll;
    uv_async_t stop;
    uv_signal_t signals[G_N_ELEMENTS(STOP_SIGNALS)];
    AudioInput *audio;
    char *audio_device;
    Status status;
};

static void run_commands(void *user, const GPtrArray *commands, GPtrArray *answers)
{
    Gig *gig = user;
    session_run(gig->session, gig_time(gig), commands, answers);
}

static void refresh_status(void *user)
{
    session_refresh_status(((Gig *)user)->session);
}

static GBytes *watch_preview(void *user)
{
    return preview_watch(&((Gig *)user)->preview, gig_time(user));
}

static void on_audio(void *user, const AudioFeatures *features)
{
    g_autoptr(GPtrArray) commands = hearing_commands(features);
    run_commands(user, commands, NULL);
}

static void on_audio_problem(void *user, const char *message)
{
    report_problem(((Gig *)user)->session->report, "the audio input", message);
}

static void hand_over_admissions(const Gig *gig)
{
    g_autoptr(cJSON) admissions = gate_capture(gig->session->hub);
    g_autofree char *text = json_print(admissions);
    slate_write(&gig->handover->admissions, text);
}

static void on_poll(uv_timer_t *timer)
{
    Control *control = timer->loop->data;
    vitals_begin(control->gig->vitals, WORKER_CONTROL);
    if (control->gig->options->lan)
        hand_over_admissions(control->gig);
    session_poll_patch(control->gig->session, gig_time(control->gig));
    status_poll(&control->status, control->gig->session);

    g_autofree char *before = control->audio_device;
    control->audio_device = session_text(control->gig->session, "/audio/device");
    if (strcmp(before, control->audio_device) != 0)
        audio_input_choose(control->audio, control->audio_device);
}

static void on_signal(uv_signal_t *handle, int number G_GNUC_UNUSED)
{
    ((Control *)handle->loop->data)->gig->is_over = true;
}

static void on_stop(uv_async_t *handle)
{
    Control *control = handle->loop->data;
    hub_close(control->gig->session->hub);
    uv_close((uv_handle_t *)&control->stop, NULL);
    uv_close((uv_handle_t *)&control->poll, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(control->signals); i++)
        uv_close((uv_handle_t *)&control->signals[i], NULL);
}

static void *run_loop(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    return NULL;
}

static bool open_hub(Gig *gig, uv_loop_t *loop, GError **error)
{
    Hub *hub = gig->session->hub;
    hub->desk.user = gig;
    hub->desk.run = run_commands;
    hub->desk.refresh = refresh_status;
    hub->desk.preview = watch_preview;
    const Options *given = gig->options;
    HubOptions options = {.port = given->port,
                          .tcp_port = given->tcp_port,
                          .reply_port = given->reply_port,
                          .lan = given->lan,
                          .allow = (const char *const *)given->allow};
    return hub_open(hub, loop, &options, error);
}

static void announce(const HubOptions *options)
{
    report_say("Listening for OSC on UDP port %d and TCP port %d, from %s. Try:", options->port,
               options->tcp_port, options->lan ? "admitted devices" : "this machine only");
    report_say("  oscsend localhost %d /word s wow", options->port);
    report_say("The remote is at http://localhost:%d/", options->port);
}

// To controllers, a restart is to seem like no more than a pause.
static void introduce(Gig *gig)
{
    Hub *hub = gig->session->hub;
    g_autoptr(cJSON) admissions = slate_read(&gig->handover->admissions);
    if (admissions)
        gate_restore(hub, admissions);
    gig->handover->port = hub->options.port;
    gig->handover->tcp_port = hub->options.tcp_port;
    if (!gig->is_restart)
        announce(&hub->options);
}

Control *control_start(Gig *gig, GError **error)
{
    Control *control = g_new0(Control, 1);
    uv_loop_t *loop = &control->loop;
    uv_loop_init(loop);
    loop->data = control;
    control->gig = gig;
    if (!open_hub(gig, loop, error)) {
        hub_close(gig->session->hub);
        run_loop(loop);
        g_free(control);
        return NULL;
    }
    control->audio = audio_input_new((AudioCallbacks){on_audio, on_audio_problem, gig});
    control->audio_device = g_strdup("");

    uv_async_init(loop, &control->stop, on_stop);
    uv_timer_init(loop, &control->poll);
    uv_timer_start(&control->poll, on_poll, 0, POLL_MILLISECONDS);
    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++) {
        // Once, so that a second Ctrl-C ends a program that is slow to stop.
        uv_signal_init(loop, &control->signals[i]);
        uv_signal_start_oneshot(&control->signals[i], on_signal, STOP_SIGNALS[i]);
    }
    introduce(gig);
    control->thread = g_thread_new("control", run_loop, loop);
    return control;
}

void control_stop(Control *control)
{
    uv_async_send(&control->stop);
    g_thread_join(control->thread);
    audio_input_free(control->audio);
    g_free(control->audio_device);
    status_clear(&control->status);
    g_free(control);
}
