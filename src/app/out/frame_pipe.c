#include "app/out/frame_pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { GLANCE_MILLISECONDS = 20, LOG_SHOWN = 600, LIVE_NICENESS = 10 };

struct FramePipe {
    int descriptor; // -1 once it is closed
    bool was_blocking;
    const atomic_bool *gives_up;
    GPid ffmpeg; // 0 if there is none, or it has ended
    FILE *log;   // a file, so that ffmpeg never waits for it to be read
    char *destination;
};

FramePipe *frame_pipe_new(int descriptor, const atomic_bool *gives_up)
{
    FramePipe *frames = g_new0(FramePipe, 1);
    frames->descriptor = descriptor;
    frames->gives_up = gives_up;
    frames->was_blocking = !(fcntl(descriptor, F_GETFL) & O_NONBLOCK);
    g_unix_set_fd_nonblocking(descriptor, true, NULL);
    return frames;
}

FramePipe *frame_pipe_new_stdout(const atomic_bool *gives_up)
{
    return frame_pipe_new(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), gives_up);
}

bool frame_pipe_check_stdout(GError **error)
{
    return !isatty(STDOUT_FILENO) ||
           error_set(error, "raw frames go to a pipe or a file, not a terminal");
}

// In a group of its own, ffmpeg gets no Ctrl-C: it ends when its frames do, even after a crash.
static void set_up_child(void *job)
{
    setpgid(0, 0); // not a session, which Linux may schedule as our equal, however nice
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (((const VideoJob *)job)->is_live)
        setpriority(PRIO_PROCESS, 0, LIVE_NICENESS);
}

FramePipe *frame_pipe_new_ffmpeg(const VideoJob *job, const atomic_bool *gives_up, GError **error)
{
    FILE *log = tmpfile();
    if (!log) {
        error_format(error, "cannot make a temporary file: %s", g_strerror(errno));
        return NULL;
    }
    g_auto(GStrv) command = video_job_command(job);
    g_autoptr(GError) cause = NULL;
    GPid ffmpeg = 0;
    int descriptor = -1;
    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)command, NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES,
                                          set_up_child, (void *)job, -1, -1, fileno(log), NULL,
                                          NULL, 0, &ffmpeg, &descriptor, NULL, NULL, &cause)) {
        error_format(error, "%s needs ffmpeg: %s", job->format->name,
                     cause->code == G_SPAWN_ERROR_NOENT ? "install it, and put it on the PATH"
                                                        : cause->message);
        fclose(log);
        return NULL;
    }
    FramePipe *frames = frame_pipe_new(descriptor, gives_up);
    frames->ffmpeg = ffmpeg;
    frames->log = log;
    frames->destination = g_strdup(job->destination);
    return frames;
}

static void close_descriptor(FramePipe *frames)
{
    if (frames->descriptor < 0)
        return;
    g_unix_set_fd_nonblocking(frames->descriptor, !frames->was_blocking, NULL);
    close(frames->descriptor);
    frames->descriptor = -1;
}

void frame_pipe_free(FramePipe *frames)
{
    if (frames->ffmpeg) {
        kill(frames->ffmpeg, SIGKILL);
        waitpid(frames->ffmpeg, NULL, 0);
    }
    close_descriptor(frames);
    if (frames->log)
        fclose(frames->log);
    g_free(frames->destination);
    g_free(frames);
}

// Its last words, on one line. The destination is left out: it is a draft's name, or holds the key
// to a stream.
static char *read_log(const FramePipe *frames)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fileno(frames->log), false, NULL);
    size_t length = file ? g_mapped_file_get_length(file) : 0;
    g_autoptr(GString) text =
        g_string_new_len(length ? g_mapped_file_get_contents(file) : "", (gssize)length);
    g_string_replace(text, frames->destination, "OUT", 0);
    g_autofree char *end = g_utf8_make_valid(text->str + MAX((gssize)text->len - LOG_SHOWN, 0), -1);
    // Without its pointers, so that the same failure reads the same, and is reported once.
    g_auto(GStrv) parts = g_regex_split_simple("(?:\\s|\\[[^]]* @ \\w+\\])+", end, 0, 0);
    return g_strstrip(g_strjoinv(" ", parts));
}

bool frame_pipe_finish(FramePipe *frames, GError **error)
{
    close_descriptor(frames);
    if (!frames->ffmpeg)
        return true;
    int status = 0;
    while (waitpid(frames->ffmpeg, &status, WNOHANG) == 0) {
        if (*frames->gives_up)
            return error_set(error, "ffmpeg had not finished");
        g_usleep(GLANCE_MILLISECONDS * 1000UL);
    }
    frames->ffmpeg = 0;
    if (WIFSIGNALED(status))
        return error_set(error, "ffmpeg was stopped: %s", g_strsignal(WTERMSIG(status)));
    // Version 5 exits with 0 when it is the end of the file that does not fit on the disk.
    g_autofree char *log = read_log(frames);
    if (WEXITSTATUS(status) != 0 || strstr(log, "Error writing") || strstr(log, "Error closing"))
        return error_set(error, "ffmpeg failed: %s", *log ? log : "it gave no cause");
    return true;
}

bool frame_pipe_write(FramePipe *frames, const uint8_t *bytes, size_t length, GError **error)
{
    while (length > 0) {
        ssize_t written = write(frames->descriptor, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= written;
        } else if (errno != EAGAIN && errno != EINTR) {
            const char *cause = g_strerror(errno);
            return frame_pipe_finish(frames, error) &&
                   error_set(error, "cannot write a frame: %s", cause);
        } else if (*frames->gives_up) {
            return error_set(error, "the frames were not being read");
        } else {
            poll(&(struct pollfd){frames->descriptor, POLLOUT, 0}, 1, GLANCE_MILLISECONDS);
        }
    }
    return true;
}
