#include "app/out/video_format.h"

// Grain is what keeps a glow from banding, so it is kept, with extra bits for the dark.
#define H264_BEST "-c:v libx264 -crf 14 -tune grain -aq-mode 3"
#define H264_LIVE "-c:v libx264 -preset ultrafast -force_key_frames expr:gte(t,n_forced)"
#define H264_STREAM H264_LIVE " -tune zerolatency -crf 23 -maxrate 8M -bufsize 8M"
#define PRORES "-c:v prores_ks -profile:v 4444 -vendor apl0"
#define VP9 "-c:v libvpx-vp9 -b:v 0 -row-mt 1"
// Each second is complete in itself, so a file that is cut off still plays.
#define FRAGMENTS " -movflags empty_moov+default_base_moof -frag_duration 1000000 -flush_packets 1"

// clang-format off
static const VideoFormat FORMATS[] = {
    {"an RTMP stream", "rtmp*://*", VIDEO_STREAM, "flv", "yuv420p",
        .live = H264_STREAM " -flvflags no_duration_filesize", .needs_even_sides = true},
    {"an SRT stream", "srt://*", VIDEO_STREAM, "mpegts", "yuv420p", .live = H264_STREAM,
        .needs_even_sides = true},
    {"a UDP stream", "udp://*", VIDEO_STREAM, "mpegts", "yuv420p", .live = H264_STREAM,
        .needs_even_sides = true},
    {"a TCP stream", "tcp://*", VIDEO_STREAM, "mpegts", "yuv420p", .live = H264_STREAM,
        .needs_even_sides = true},
    // A camera has no tags, and those who read one take it for BT.601.
    {"a camera", "/dev/video*", VIDEO_CAMERA, "v4l2", "yuv420p", .live = "-c:v rawvideo",
        .filters = "scale=out_color_matrix=bt601:out_range=tv", .needs_even_sides = true},
    {"MP4", "*.mp4", VIDEO_FILE, "mp4", "yuv420p",
        .best = H264_BEST " -movflags +faststart", .live = H264_LIVE " -crf 18" FRAGMENTS,
        .sound = "-c:a aac -b:a 256k", .needs_even_sides = true},
    {"WebM", "*.webm", VIDEO_FILE, "webm", "yuv420p", "yuva420p",
        .best = VP9 " -crf 10 -cpu-used 4",
        .live = VP9 " -crf 24 -deadline realtime -cpu-used 8 -lag-in-frames 0"
                    " -cluster_time_limit 1000 -flush_packets 1",
        .sound = "-c:a libopus -b:a 192k"},
    {"ProRes 4444", "*.mov", VIDEO_FILE, "mov", "yuv444p10le", "yuva444p10le",
        .best = PRORES " -movflags +write_colr", .live = PRORES " -qscale:v 4" FRAGMENTS,
        .sound = "-c:a pcm_s24le"},
    // A palette for each frame, since the colours change with each word. Players slow down a GIF
    // whose frames are shorter than 2/100 s.
    {"GIF", "*.gif", VIDEO_FILE, "gif", "pal8", .best = "-loop 0 -gifflags 0", .most_fps = 50,
        .filters = "split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
                   "[b][p]paletteuse=new=1"},
};
// clang-format on

// The picture is sRGB: BT.709's primaries, with a curve of its own. ProRes takes its tags from the
// frames, and the others from the options.
static const char TO_BT709[] =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
static const char BT709_TAGS[] =
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

const VideoFormat *video_format_for(const char *out)
{
    g_autofree char *lower = g_ascii_strdown(out, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_pattern_match_simple(FORMATS[i].pattern, lower))
            return &FORMATS[i];
    }
    return NULL;
}

bool video_format_check_alpha(const VideoFormat *format, bool has_alpha, GError **error)
{
    return !has_alpha || format->transparent ||
           error_set(error,
                     "%s has no alpha for a transparent picture; use .mov, .webm or raw frames, "
                     "or render PNGs",
                     format->name);
}

Size video_job_size(const VideoJob *job)
{
    Size size = job->size;
    if (!job->format->needs_even_sides)
        return size;
    return (Size){size.width + size.width % 2, size.height + size.height % 2};
}

// Only for our own words: a name from the user is added whole.
G_GNUC_PRINTF(2, 3) static void add_words(GStrvBuilder *command, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_strv_builder_addv(command, (const char **)words);
}

// With its protocol, so that no name is taken for an option or for another protocol.
static void add_file(GStrvBuilder *command, const char *path)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_strv_builder_add(command, url);
}

// Cut to the sample, and with silence after its end.
static void add_sound(GStrvBuilder *command, const VideoJob *job)
{
    g_strv_builder_add(command, "-i");
    add_file(command, job->audio);
    add_words(command,
              "-map 0:v -map 1:a:0 -map_metadata -1 -map_chapters -1 %s -af "
              "aformat=channel_layouts=mono|stereo,asetpts=N/SR/TB,apad,"
              "atrim=start=%.6f:end=%.6f,asetpts=PTS-STARTPTS",
              job->format->sound, job->audio_start, job->audio_end);
}

static void add_picture(GStrvBuilder *command, const VideoJob *job)
{
    const VideoFormat *format = job->format;
    g_autoptr(GString) filters = g_string_new(NULL);
    Size size = video_job_size(job);
    if (!size_equal(size, job->size))
        g_string_printf(filters, "pad=%d:%d,fillborders=right=%d:bottom=%d,", size.width,
                        size.height, size.width - job->size.width, size.height - job->size.height);
    g_string_append(filters, format->filters ? format->filters : TO_BT709);
    if (!format->filters)
        add_words(command, "%s", BT709_TAGS);
    add_words(command, "-vf %s -pix_fmt %s %s", filters->str,
              job->has_alpha ? format->transparent : format->opaque,
              job->is_live ? format->live : format->best);
}

GStrv video_job_command(const VideoJob *job)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_words(command,
              "ffmpeg -nostdin -hide_banner -loglevel error -y -f rawvideo -pixel_format rgba "
              "-video_size %dx%d -framerate %.10g -probesize 32 -i pipe:0",
              job->size.width, job->size.height, job->fps);
    if (job->audio && job->format->sound)
        add_sound(command, job);
    add_picture(command, job);
    add_words(command, "-f %s", job->format->muxer);
    if (job->format->kind == VIDEO_FILE)
        add_file(command, job->destination);
    else
        g_strv_builder_add(command, job->destination);
    return g_strv_builder_end(command);
}
