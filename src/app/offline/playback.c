#include "app/offline/playback.h"

#include "app/offline/replay.h"
#include "base/file.h"
#include "control/audio/file.h"
#include "show/script.h"

#include <math.h>

enum { SCRIPT_FILE_LIMIT = 512 * 1024 * 1024 };
// A cue at 0.1 belongs to frame 6 of 60 a second, however that was rounded.
static const double ROUNDING = 1e-9;

struct Playback {
    Replay replay;
    const char *script;
    GArray *cues;
    unsigned next_cue;
    AudioFile *audio;
    AudioFeatures heard; // next; at INFINITY when there is no more
};

static void read_audio(Playback *playback)
{
    AudioFeatures *heard = &playback->heard;
    if (!playback->audio) {
        heard->time = INFINITY;
    } else if (!audio_file_next(playback->audio, heard)) {
        *heard = (AudioFeatures){.time = heard->time}; // silence, from its end on
        g_clear_pointer(&playback->audio, audio_file_close);
    }
}

Playback *playback_open(Session *session, const char *script, const char *audio, GError **error)
{
    g_autoptr(Playback) playback = g_new0(Playback, 1);
    playback->script = script;
    g_autofree char *text =
        script ? file_read_text(script, SCRIPT_FILE_LIMIT, error) : g_strdup("");
    if (text)
        replay_trim(text);
    playback->cues = text ? script_parse(text, script, error) : NULL;
    if (!playback->cues)
        return NULL;
    if (script && playback->cues->len == 0) {
        error_format(error, "%s:1: the script has no commands", script);
        return NULL;
    }
    if (!replay_begin(&playback->replay, session, playback->cues, error)) {
        g_prefix_error(error, "%s:1: the starting state is of no use: ", script);
        return NULL;
    }
    playback->audio = audio ? audio_file_open(audio, error) : NULL;
    if (audio && !playback->audio)
        return NULL;
    read_audio(playback);
    return g_steal_pointer(&playback);
}

void playback_free(Playback *playback)
{
    g_clear_pointer(&playback->cues, g_array_unref);
    g_clear_pointer(&playback->audio, audio_file_close);
    g_free(playback);
}

static const Cue *next_cue(const Playback *playback)
{
    GArray *cues = playback->cues;
    return playback->next_cue < cues->len ? &g_array_index(cues, Cue, playback->next_cue) : NULL;
}

static bool run_cue(Playback *playback, const Cue *cue, double time, GError **error)
{
    playback->next_cue++;
    if (replay_apply(&playback->replay, time, cue->command, error))
        return true;
    g_prefix_error(error, "%s:%d: ", playback->script, cue->line);
    return false;
}

bool playback_advance(Playback *playback, double time, GError **error)
{
    for (;;) {
        const Cue *cue = next_cue(playback);
        if (fmin(cue ? cue->at : INFINITY, playback->heard.time) > time + ROUNDING)
            return true;
        if (!cue || playback->heard.time < cue->at) {
            replay_hear(&playback->replay, &playback->heard);
            read_audio(playback);
        } else if (!run_cue(playback, cue, cue->at, error)) {
            return false;
        }
    }
}

bool playback_check(Playback *playback, GError **error)
{
    for (const Cue *cue; (cue = next_cue(playback));) {
        if (!run_cue(playback, cue, 0, error))
            return false;
    }
    return true;
}
