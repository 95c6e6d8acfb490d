#include "app/window/server.h"

#ifdef __APPLE__

void server_end_process_on_loss(void)
{
}

#else

#include "app/options.h"
#include "base/report.h"

#include <X11/Xlib.h>
#include <unistd.h>

static int on_loss(Display *server G_GNUC_UNUSED)
{
    report_say("the connection to the display server is lost");
    _exit(EXIT_FAILED);
}

void server_end_process_on_loss(void)
{
    XSetIOErrorHandler(on_loss);
}

#endif
