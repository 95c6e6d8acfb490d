#include "pulse_server.h"
#include "unit.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void remove_tree(const char *path)
{
    g_autoptr(GDir) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

void pulse_server_init(PulseServer *server)
{
    *server = (PulseServer){.folder = g_dir_make_tmp("halation-pulse-XXXXXX", NULL)};
    assert_non_null(server->folder);
    const char *folders[] = {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH",
                             "PULSE_STATE_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], server->folder, true);
    g_autofree char *address = g_strdup_printf("unix:%s/native", server->folder);
    g_autofree char *no_bus = g_strdup_printf("unix:path=%s/no-bus", server->folder);
    g_autofree char *no_jack = g_path_get_basename(server->folder);
    g_setenv("PULSE_SERVER", address, true);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", no_bus, true);
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", no_bus, true);
    g_setenv("JACK_DEFAULT_SERVER", no_jack, true);
    g_unsetenv("DISPLAY");
}

void pulse_server_clear(PulseServer *server)
{
    pulse_server_stop(server, SIGKILL);
    remove_tree(server->folder);
    g_free(server->folder);
}

static bool try_command(const char *arguments)
{
    g_autofree char *command = g_strconcat("pactl ", arguments, NULL);
    g_autofree char *output = NULL, *errors = NULL;
    int status = 0;
    if (!g_spawn_command_line_sync(command, &output, &errors, &status, NULL))
        fail_msg("this test needs pactl, from pulseaudio-utils");
    return status == 0;
}

void pulse_server_command(const char *arguments)
{
    if (!try_command(arguments))
        fail_msg("pactl %s failed", arguments);
}

static void die_with_the_test(void *unused G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void pulse_server_start(PulseServer *server)
{
    g_auto(GStrv) argv = NULL;
    assert_true(g_shell_parse_argv(
        "pulseaudio -n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm"
        " --realtime=no --high-priority=no"
        " -L 'module-null-sink norewinds=1 sink_properties=device.description=Speakers'"
        " -L 'module-native-protocol-unix auth-anonymous=1'",
        NULL, &argv, NULL));
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async(NULL, argv, NULL, flags, die_with_the_test, NULL, &server->pid, NULL))
        fail_msg("this test needs pulseaudio");
    for (gint64 end = g_get_monotonic_time() + DEADLINE; !try_command("info");) {
        assert_true(g_get_monotonic_time() < end);
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    }
}

void pulse_server_stop(PulseServer *server, int signal)
{
    if (!server->pid)
        return;
    kill(server->pid, signal);
    waitpid(server->pid, NULL, 0);
    server->pid = 0;
}

int pulse_server_plug_in(const PulseServer *server)
{
    g_autofree char *path = g_build_filename(server->folder, "feed", NULL);
    g_remove(path); // a killed server leaves it behind
    g_autofree char *command =
        g_strdup_printf("load-module module-pipe-source file=%s format=float32 channels=1 rate=%d"
                        " \"source_properties=\\\"device.description='Desk Feed'\\\"\"",
                        path, PULSE_RATE);
    pulse_server_command(command);
    int feed = open(path, O_WRONLY | O_CLOEXEC);
    assert_true(feed >= 0);
    return feed;
}

void pulse_server_unplug(int feed)
{
    close(feed);
    pulse_server_command("unload-module module-pipe-source");
}
