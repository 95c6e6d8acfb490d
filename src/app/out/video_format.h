// The kinds of video that ffmpeg is asked for, and its command line for each.
#pragma once

#include "base/error.h"
#include "base/size.h"

typedef enum { VIDEO_FILE, VIDEO_STREAM, VIDEO_CAMERA } VideoKind;

// All but the first three are words for ffmpeg.
typedef struct {
    const char *name;
    const char *pattern; // of the OUTs that mean it, in lower case
    VideoKind kind;
    const char *muxer;
    const char *opaque, *transparent; // pixel formats; the second is NULL if there is no alpha
    const char *best, *live;          // codec options; NULL if it is not for rendering, or playing
    const char *sound;                // NULL if it is silent
    const char *filters;              // in place of the conversion to BT.709
    float most_fps;                   // or 0
    bool needs_even_sides;
} VideoFormat;

// The format that OUT names, or NULL.
const VideoFormat *video_format_for(const char *out);
bool video_format_check_alpha(const VideoFormat *format, bool has_alpha, GError **error);

// Raw RGBA frames in, a video out.
typedef struct {
    const VideoFormat *format;
    const char *destination;
    Size size;
    double fps;
    bool has_alpha, is_live;
    const char *audio; // a sound file or NULL, and the part of it that goes with the frames
    double audio_start, audio_end;
} VideoJob;

// The size of the video, which may be a pixel more than that of the frames.
Size video_job_size(const VideoJob *job);
GStrv video_job_command(const VideoJob *job);
