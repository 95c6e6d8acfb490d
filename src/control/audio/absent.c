// Stands in for the rest of this folder when HALATION_AUDIO is off.
#include "base/error.h"
#include "control/audio/file.h"
#include "control/audio/input.h"

#define ABSENT "Halation was built without audio"

struct AudioInput {
    AudioCallbacks callbacks;
    bool has_problem;
};

AudioInput *audio_input_new(AudioCallbacks callbacks)
{
    AudioInput *input = g_new0(AudioInput, 1);
    input->callbacks = callbacks;
    return input;
}

void audio_input_choose(AudioInput *input, const char *device)
{
    bool wanted = *device != '\0';
    if (wanted != input->has_problem)
        input->callbacks.on_problem(input->callbacks.user, wanted ? ABSENT : NULL);
    input->has_problem = wanted;
}

void audio_input_free(AudioInput *input)
{
    g_free(input);
}

GStrv audio_input_list(GError **error)
{
    error_format(error, ABSENT);
    return NULL;
}

AudioFile *audio_file_open(const char *path, GError **error)
{
    error_format(error, "%s: " ABSENT, path);
    return NULL;
}

bool audio_file_next(AudioFile *file G_GNUC_UNUSED, AudioFeatures *features G_GNUC_UNUSED)
{
    return false;
}

void audio_file_close(AudioFile *file G_GNUC_UNUSED)
{
}
