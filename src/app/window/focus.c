#include "app/window/focus.h"

#include <glib.h>

#ifdef __APPLE__

Focus *focus_note(void)
{
    return NULL;
}

void focus_give_back(Focus *focus G_GNUC_UNUSED)
{
}

#else

#include <X11/Xatom.h>
#include <X11/Xlib.h>

enum { ON_BEHALF_OF_THE_USER = 2 };

struct Focus {
    Display *server;
    Atom active;
    Window window;
};

static Window read_active(const Focus *focus)
{
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long rest = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(focus->server, DefaultRootWindow(focus->server), focus->active, 0, 1, False,
                       XA_WINDOW, &type, &format, &count, &rest, &data);
    Window window = data && count == 1 && format == 32 ? *(Window *)data : None;
    XFree(data);
    return window;
}

Focus *focus_note(void)
{
    Display *server = XOpenDisplay(NULL);
    if (!server)
        return NULL;
    Focus *focus = g_new0(Focus, 1);
    focus->server = server;
    focus->active = XInternAtom(server, "_NET_ACTIVE_WINDOW", False);
    focus->window = read_active(focus);
    return focus;
}

void focus_give_back(Focus *focus)
{
    if (!focus)
        return;
    XEvent request = {.xclient = {.type = ClientMessage,
                                  .window = focus->window,
                                  .message_type = focus->active,
                                  .format = 32,
                                  .data.l = {ON_BEHALF_OF_THE_USER, CurrentTime}}};
    if (focus->window != None)
        XSendEvent(focus->server, DefaultRootWindow(focus->server), False,
                   SubstructureNotifyMask | SubstructureRedirectMask, &request);
    XCloseDisplay(focus->server);
    g_free(focus);
}

#endif
