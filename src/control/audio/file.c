#include "control/audio/file.h"

#include "base/error.h"

#include <sndfile.h>

struct AudioFile {
    SNDFILE *sound;
    size_t channels;
    AudioAnalysis *analysis;
    float *frames, *mono; // one hop of each
};

AudioFile *audio_file_open(const char *path, GError **error)
{
    SF_INFO info = {0};
    SNDFILE *sound = sf_open(path, SFM_READ, &info);
    if (!sound) {
        error_format(error, "%s: cannot be read as sound: %s", path, sf_strerror(NULL));
        return NULL;
    }
    if (info.samplerate < AUDIO_MIN_RATE || info.samplerate > AUDIO_MAX_RATE) {
        error_format(error, "%s: the sample rate is %d Hz, and must be from %d to %d", path,
                     info.samplerate, AUDIO_MIN_RATE, AUDIO_MAX_RATE);
        sf_close(sound);
        return NULL;
    }
    AudioFile *file = g_new(AudioFile, 1);
    file->sound = sound;
    file->channels = info.channels;
    file->analysis = audio_analysis_new(info.samplerate);
    size_t hop_size = audio_analysis_hop_size(file->analysis);
    file->frames = g_new(float, hop_size * file->channels);
    file->mono = g_new(float, hop_size);
    return file;
}

bool audio_file_next(AudioFile *file, AudioFeatures *features)
{
    size_t hop_size = audio_analysis_hop_size(file->analysis);
    sf_count_t count = sf_readf_float(file->sound, file->frames, (sf_count_t)hop_size);
    if (count <= 0)
        return false;
    for (size_t i = 0; i < hop_size; i++)
        file->mono[i] = 0;
    for (size_t i = 0; i < (size_t)count * file->channels; i++)
        file->mono[i / file->channels] += file->frames[i] / file->channels;
    *features = audio_analysis_step(file->analysis, file->mono);
    return true;
}

void audio_file_close(AudioFile *file)
{
    if (!file)
        return;
    sf_close(file->sound);
    audio_analysis_free(file->analysis);
    g_free(file->frames);
    g_free(file->mono);
    g_free(file);
}
