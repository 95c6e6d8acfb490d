// For a system with no EGL, such as macOS: two windows that are never shown.
#include "render/gl/windows.h"

struct Headless {
    GLFWwindow *windows[CONTEXT_COUNT];
};

Headless *headless_open(GError **error)
{
    g_autofree Headless *headless = g_new0(Headless, 1);
    return windows_open(headless->windows, (Size){16, 16}, "", error) ? g_steal_pointer(&headless)
                                                                      : NULL;
}

void headless_close(Headless *headless)
{
    glfwTerminate();
    g_free(headless);
}

void headless_use(Headless *headless, ContextRole role)
{
    glfwMakeContextCurrent(role == CONTEXT_NONE ? NULL : headless->windows[role]);
}
