#include "app/window/awake.h"

#include <gio/gio.h>

#ifdef __APPLE__

#include <unistd.h>

struct Awake {
    GSubprocess *caffeinate;
};

Awake *awake_begin(void)
{
    Awake *awake = g_new0(Awake, 1);
    g_autofree char *pid = g_strdup_printf("%d", getpid());
    awake->caffeinate =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "caffeinate", "-d", "-w", pid, NULL);
    return awake;
}

void awake_end(Awake *awake)
{
    if (awake->caffeinate)
        g_subprocess_force_exit(awake->caffeinate);
    g_clear_object(&awake->caffeinate);
    g_free(awake);
}

Saver *saver_note(void)
{
    return NULL;
}

void saver_put_back(Saver *saver G_GNUC_UNUSED)
{
}

#else

#include <X11/extensions/scrnsaver.h>

static const char SAVER[] = "org.freedesktop.ScreenSaver";

// Both requests last as long as their connections.
struct Awake {
    Display *server;
    GThread *asker; // gives the bus, or NULL
    GCancellable *cancellable;
};

// A bus may be slow to answer, and the window must not wait for it.
static void *ask_desktop(void *cancellable)
{
    const char *address = g_getenv("DBUS_SESSION_BUS_ADDRESS");
    GDBusConnectionFlags flags = G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                 G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION;
    GDBusConnection *bus =
        address ? g_dbus_connection_new_for_address_sync(address, flags, NULL, cancellable, NULL)
                : NULL;
    if (bus)
        g_dbus_connection_call(bus, SAVER, "/org/freedesktop/ScreenSaver", SAVER, "Inhibit",
                               g_variant_new("(ss)", "Halation", "Playing a show"), NULL,
                               G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL, NULL);
    return bus;
}

Awake *awake_begin(void)
{
    Awake *awake = g_new0(Awake, 1);
    awake->server = XOpenDisplay(NULL);
    int first_event = 0;
    int first_error = 0;
    if (awake->server && XScreenSaverQueryExtension(awake->server, &first_event, &first_error)) {
        XScreenSaverSuspend(awake->server, True);
        XFlush(awake->server);
    }
    awake->cancellable = g_cancellable_new();
    awake->asker = g_thread_new("awake", ask_desktop, awake->cancellable);
    return awake;
}

void awake_end(Awake *awake)
{
    g_cancellable_cancel(awake->cancellable);
    g_autoptr(GDBusConnection) bus = g_thread_join(awake->asker);
    if (bus)
        g_dbus_connection_close_sync(bus, NULL, NULL);
    if (awake->server)
        XCloseDisplay(awake->server);
    g_object_unref(awake->cancellable);
    g_free(awake);
}

struct Saver {
    Display *server;
    int timeout, interval, blanking, exposures;
};

Saver *saver_note(void)
{
    Saver saver = {.server = XOpenDisplay(NULL)};
    if (!saver.server)
        return NULL;
    XGetScreenSaver(saver.server, &saver.timeout, &saver.interval, &saver.blanking,
                    &saver.exposures);
    return g_memdup2(&saver, sizeof saver);
}

void saver_put_back(Saver *saver)
{
    if (!saver)
        return;
    XSetScreenSaver(saver->server, saver->timeout, saver->interval, saver->blanking,
                    saver->exposures);
    XCloseDisplay(saver->server);
    g_free(saver);
}

#endif
