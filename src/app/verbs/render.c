#include "app/offline/exporter.h"
#include "app/offline/interrupt.h"
#include "app/offline/offline.h"
#include "app/offline/playback.h"
#include "app/offline/progress.h"
#include "app/offline/span.h"
#include "app/verbs/verbs.h"
#include "show/ease.h"
#include "show/schedule.h"

#include <errno.h>
#include <stdio.h>

// The show follows a modulated rate through a leap of this many seconds, but not through any.
static const double LEAP = 300;

typedef struct {
    const Options *options;
    Session *session;
    Playback *playback;
    VideoJob job;
    Span span;
    sigset_t interruptions;
    Offline *offline;
    Exporter *exporter;
    FILE *overlap; // a loop's lead-in, which at 4K is too much to keep in memory
    ProgressBar bar;
} Render;

static void render_clear(Render *render)
{
    progress_bar_clear(&render->bar);
    if (render->overlap)
        fclose(render->overlap);
    g_clear_pointer(&render->exporter, exporter_free);
    g_clear_pointer(&render->offline, offline_free);
    g_clear_pointer(&render->playback, playback_free);
    g_clear_pointer(&render->session, session_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Render, render_clear)

static bool is_transparent(const Render *render)
{
    return session_number(render->session, "/output/transparent") != 0;
}

static bool check_uninterrupted(const Render *render, GError **error)
{
    return !interrupt_has_come(&render->interruptions) ||
           error_set(error, "the render was interrupted");
}

// In leaps, so that a range is in just the state that a render from the start would be in.
static bool run_up(Render *render, GError **error)
{
    double start = span_time(&render->span, render->span.first - render->span.overlap);
    for (int leap = 1; render->options->seconds > 0 && leap * LEAP < start; leap++) {
        if (!check_uninterrupted(render, error) ||
            !playback_advance(render->playback, leap * LEAP, error))
            return false;
        schedule_advance(render->session->show, leap * LEAP);
    }
    return true;
}

static Capture *draw(Render *render, int64_t frame, GError **error)
{
    double time = span_time(&render->span, frame);
    if (!check_uninterrupted(render, error) || !playback_advance(render->playback, time, error) ||
        !offline_draw(render->offline, time, error))
        return NULL;
    bool has_alpha = is_transparent(render);
    if (has_alpha && render->job.format && !render->job.has_alpha) {
        error_format(error,
                     "the picture turns transparent at %g s, in a video that began with no "
                     "alpha; start with --transparent",
                     time);
        return NULL;
    }
    progress_bar_step(&render->bar);
    return capture_read(&render->offline->target, has_alpha);
}

static bool fail_to_keep(GError **error)
{
    return error_set(error, "cannot keep the loop's overlap in a temporary file: %s",
                     g_strerror(errno));
}

static bool draw_lead_in(Render *render, GError **error)
{
    render->overlap = tmpfile();
    if (!render->overlap)
        return fail_to_keep(error);
    for (int64_t frame = -render->span.overlap; frame < 0; frame++) {
        g_autofree Capture *capture = draw(render, frame, error);
        if (!capture)
            return false;
        if (fwrite(capture->bytes, capture_length(capture->size), 1, render->overlap) != 1)
            return fail_to_keep(error);
    }
    return fseek(render->overlap, 0, SEEK_SET) == 0 || fail_to_keep(error);
}

// `step` counts the frames of the overlap from 1; the last of them is wholly the lead-in's.
static bool fade_to_lead_in(Render *render, Capture *capture, int64_t step, GError **error)
{
    g_autofree Capture *lead_in = capture_new(capture->size);
    if (fread(lead_in->bytes, capture_length(capture->size), 1, render->overlap) != 1)
        return fail_to_keep(error);
    capture_mix(capture, lead_in, ease_smoother((double)step / (double)render->span.overlap));
    return true;
}

static bool draw_frames(Render *render, GError **error)
{
    const Span *span = &render->span;
    render->bar.total = span->count + span->overlap;
    if (span->overlap > 0 && !draw_lead_in(render, error))
        return false;
    for (int64_t i = 0; i < span->count; i++) {
        g_autofree Capture *capture = draw(render, span->first + i, error);
        int64_t step = i + 1 - (span->count - span->overlap);
        if (!capture || (step > 0 && !fade_to_lead_in(render, capture, step, error)) ||
            !exporter_put(render->exporter, g_steal_pointer(&capture), error))
            return false;
    }
    return true;
}

static bool plan_span(Render *render, double fps, GError **error)
{
    const Options *options = render->options;
    if (options->loop && options->seconds == 0)
        return span_of_cycle(&render->span, render->session->show, fps, error);
    render->span =
        (options->loop ? span_of_loop : span_of_range)(options->at, options->seconds, fps);
    return true;
}

static void tell_compromises(const VideoJob *job, const Options *options)
{
    Size size = video_job_size(job);
    if (!size_equal(size, job->size))
        report_say("%s needs even sides, so the last row or column is repeated: %dx%d",
                   job->format->name, size.width, size.height);
    if (options->seconds == 0 && !options->loop)
        report_say("This video has one frame; --seconds gives it a length");
    if (job->fps != options->fps)
        report_say("%s plays at most %g frames a second, so this one has that many",
                   job->format->name, job->fps);
}

// Fails for wrong usage only.
static bool plan(Render *render, GError **error)
{
    const Options *options = render->options;
    const VideoFormat *format = video_format_for(options->output);
    double fps = format && format->most_fps ? MIN(options->fps, format->most_fps) : options->fps;
    if (!plan_span(render, fps, error))
        return false;
    const Span *span = &render->span;
    render->job = (VideoJob){.format = format,
                             .destination = options->output,
                             .size = options->size,
                             .fps = fps,
                             .has_alpha = is_transparent(render),
                             .audio = options->audio,
                             .audio_start = span_time(span, span->first),
                             .audio_end = span_time(span, span->first + span->count)};
    if (!exporter_check(options->output, span->count > 1, error) ||
        (format && !video_format_check_alpha(format, render->job.has_alpha, error)))
        return false;
    if (format)
        tell_compromises(&render->job, options);
    return true;
}

static bool produce(Render *render, GError **error)
{
    const Options *options = render->options;
    render->exporter =
        exporter_open(&render->job, options->first_number, &render->interruptions, error);
    render->offline = render->exporter ? offline_new(render->session, options->size, error) : NULL;
    return render->offline && run_up(render, error) && draw_frames(render, error) &&
           exporter_finish(render->exporter, error);
}

// Says nothing of a failure that it gives an `error` for.
static ExitStatus render_show(const Options *options, sigset_t interruptions, GError **error)
{
    g_auto(Render) render = {.options = options, .interruptions = interruptions};
    render.session = session_new(options, false, error);
    if (render.session)
        render.playback = playback_open(render.session, options->script, options->audio, error);
    ExitStatus status = render.playback ? session_begin(render.session, options) : EXIT_FAILED;
    if (status != EXIT_DONE)
        return status;
    if (!plan(&render, error))
        return EXIT_USAGE;
    return produce(&render, error) ? EXIT_DONE : EXIT_FAILED;
}

ExitStatus run_render(const Options *options)
{
    sigset_t interruptions = interrupt_hold();
    g_autoptr(GError) error = NULL;
    ExitStatus status = render_show(options, interruptions, &error);
    if (error)
        exit_with(status, error);
    interrupt_release(&interruptions);
    return status;
}
