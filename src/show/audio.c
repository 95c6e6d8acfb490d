#include "show/audio.h"

#include "show/ease.h"

static const double PULSE_SECONDS = 0.3;
static const char *const REACTIONS[] = {"nothing", "disperse", "next_word", NULL};
static const char *const TARGETS[] = {NULL, "/disperse", "/word/next"};

static void onset(void *owner, const Event *event)
{
    Audio *audio = owner;
    audio->onset_time = event->at.now;
    audio->onset_is_new = true;
}

// clang-format off
static const ParamSpec PARAMS[] = {
    [AUDIO_LEVEL] = {"/level", PARAM_FLOAT, PARAM_FIXED, 0, 1, .help = "Loudness, as heard"},
    [AUDIO_LOW] = {"/low", PARAM_FLOAT, PARAM_FIXED, 0, 1, .help = "Bass, as heard"},
    [AUDIO_MID] = {"/mid", PARAM_FLOAT, PARAM_FIXED, 0, 1, .help = "Middle, as heard"},
    [AUDIO_HIGH] = {"/high", PARAM_FLOAT, PARAM_FIXED, 0, 1, .help = "Treble, as heard"},
    [AUDIO_ONSET] = {"/onset", PARAM_TRIGGER, .act = onset, .help = "A kick was heard"},
    [AUDIO_ON_ONSET] = {"/on_onset", PARAM_CHOICE, PARAM_SAVED, .choices = REACTIONS,
        .help = "What a kick fires"},
};
// clang-format on

void audio_init(Audio *audio, Registry *registry)
{
    audio->onset_time = -PULSE_SECONDS;
    registry_declare_table(registry, "/audio", PARAMS, AUDIO_PARAMS, audio, audio->params);
}

double audio_onset_pulse(const Audio *audio, double time)
{
    double left = 1 - share_of(time - audio->onset_time, 0, PULSE_SECONDS);
    return left * left;
}

const char *audio_onset_target(const Audio *audio)
{
    return TARGETS[param_choice(audio->params[AUDIO_ON_ONSET])];
}
