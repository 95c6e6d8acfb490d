#include "app/offline.h"
#include "app/playback.h"
#include "app/verbs.h"
#include "base/picture.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The name, or the parts round its frame number: what is before, the digits, and what is after.
static GStrv split_output(const char *output)
{
    return g_regex_split_simple("%(0?[0-9]?)d(?=[^%]*$)", output, G_REGEX_RAW, 0);
}

static bool is_raw(const Options *options)
{
    return strcmp(options->output, "-") == 0;
}

static bool check_output(const Options *options, int64_t frames, GError **error)
{
    if (is_raw(options))
        return !isatty(fileno(stdout)) ||
               error_set(error, "raw frames go to a pipe or a file, not a terminal");
    g_autofree char *lower = g_ascii_strdown(options->output, -1);
    g_auto(GStrv) parts = split_output(options->output);
    if (!g_str_has_suffix(lower, ".png"))
        return error_set(error, "OUT is x.png, x%%04d.png, or - for raw frames");
    if (frames > 1 && g_strv_length(parts) == 1)
        return error_set(error, "several frames need a number in their name, as in x%%04d.png");
    return true;
}

static bool write_frame(const Options *options, const Target *target, int64_t index, GError **error)
{
    g_autofree uint8_t *pixels = target_read(target);
    if (is_raw(options)) {
        size_t size = (size_t)target->size.width * target->size.height * 4;
        return (fwrite(pixels, 1, size, stdout) == size && fflush(stdout) == 0) ||
               error_set(error, "cannot write a frame: %s", g_strerror(errno));
    }
    g_auto(GStrv) parts = split_output(options->output);
    g_autofree char *path =
        parts[1] ? g_strdup_printf("%s%0*" G_GINT64_FORMAT "%s", parts[0],
                                   (int)g_ascii_strtoll(parts[1], NULL, 10), index, parts[2])
                 : g_strdup(parts[0]);
    return picture_save(path, pixels, target->size, error);
}

static bool render_frames(Session *session, const Options *options, int64_t frames, GError **error)
{
    g_autoptr(Playback) playback = playback_open(session, options->script, options->audio, error);
    g_autoptr(Offline) offline = playback ? offline_new(session, options->size, error) : NULL;
    bool ok = offline != NULL;
    for (int64_t i = 0; ok && i < frames; i++) {
        double time = options->at + (double)i / options->fps;
        ok = playback_advance(playback, time, error) && offline_draw(offline, time, error) &&
             write_frame(options, &offline->target, i, error);
    }
    return ok;
}

ExitStatus run_render(const Options *options)
{
    int64_t frames = MAX(llround(options->seconds * options->fps), 1);
    g_autoptr(GError) error = NULL;
    if (!check_output(options, frames, &error))
        return exit_with(EXIT_USAGE, error);
    g_autoptr(Session) session = NULL;
    ExitStatus status = session_start(&session, options);
    if (status == EXIT_DONE && !render_frames(session, options, frames, &error))
        return exit_with(EXIT_FAILED, error);
    return status;
}
