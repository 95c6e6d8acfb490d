#include "app/displays.h"

static GLFWmonitor *find_by_place(Place place)
{
    int middle_x = place.x + place.size.width / 2;
    int middle_y = place.y + place.size.height / 2;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        if (mode && middle_x >= x && middle_x < x + mode->width && middle_y >= y &&
            middle_y < y + mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static GLFWmonitor *find_by_name(const char *wanted, GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const char *name = glfwGetMonitorName(monitors[i]);
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        if (g_ascii_strcasecmp(wanted, name) == 0 || g_str_equal(wanted, number))
            return monitors[i];
        g_string_append_printf(others, "%s %s (%s)", i ? "," : "; choose from", number, name);
    }
    error_format(error, "there is no display \"%s\"%s", wanted, others->str);
    return NULL;
}

bool display_fill(GLFWwindow *window, const char *wanted, Place place, GError **error)
{
    GLFWmonitor *monitor = wanted ? find_by_name(wanted, error) : find_by_place(place);
    if (wanted && !monitor)
        return false;
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return error_set(error, "there is no display to fill");
    glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    return true;
}
