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

static GBytes *decode(const char *text)
{
    size_t size = 0;
    void *bytes = g_base64_decode(text, &size);
    return g_bytes_new_take(bytes, size);
}

static bool check_sound(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = decode(text);
    return !*text || g_bytes_get_size(bytes) == SOUND_COLUMNS ||
           error_set(error, "expected %d bytes in base64, or nothing for silence", SOUND_COLUMNS);
}

static void hear(GBytes **sound, const char *text)
{
    g_bytes_unref(*sound);
    *sound = *text ? decode(text) : NULL;
}

static void hear_wave(void *owner, const Event *event)
{
    hear(&((Audio *)owner)->sound[SOUND_WAVE], event->value->text);
}

static void hear_spectrum(void *owner, const Event *event)
{
    hear(&((Audio *)owner)->sound[SOUND_SPECTRUM], event->value->text);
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
    [AUDIO_WAVE] = {"/wave", PARAM_TEXT, PARAM_ACTION, .check = check_sound, .act = hear_wave,
        .help = "The waveform, as heard, for ISF shaders: 512 bytes in base64"},
    [AUDIO_SPECTRUM] = {"/spectrum", PARAM_TEXT, PARAM_ACTION, .check = check_sound,
        .act = hear_spectrum, .help = "The spectrum, as heard, for ISF shaders: 512 bytes in base64"},
};
// clang-format on

void audio_init(Audio *audio, Registry *registry)
{
    audio->onset_time = -PULSE_SECONDS;
    registry_declare_table(registry, "/audio", PARAMS, AUDIO_PARAMS, audio, audio->params);
}

void audio_clear(Audio *audio)
{
    for (int view = 0; view < SOUND_VIEWS; view++)
        g_clear_pointer(&audio->sound[view], g_bytes_unref);
}

void audio_lend_sound(const Audio *audio, const Frame *frame)
{
    Scene *scenes[FRAME_SCENE_LIMIT];
    for (int i = frame_list_scenes(frame, scenes); i-- > 0;) {
        for (int view = 0; view < SOUND_VIEWS; view++)
            scenes[i]->sound[view] = audio->sound[view] ? g_bytes_ref(audio->sound[view]) : NULL;
    }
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
