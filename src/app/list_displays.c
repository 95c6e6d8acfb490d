#include "app/displays.h"
#include "app/verbs.h"

#include <stdio.h>

ExitStatus run_displays(const Options *options G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    if (!glfwInit()) {
        const char *cause = NULL;
        glfwGetError(&cause);
        error_format(&error, "there is no display: %s", cause);
        return exit_with(EXIT_FAILED, error);
    }
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++)
        printf("%d  %s\n", i + 1, glfwGetMonitorName(monitors[i]));
    glfwTerminate();
    return EXIT_DONE;
}
