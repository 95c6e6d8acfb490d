#include "app/supervisor/curtain.h"

#include "app/window/focus.h"

#include <glad/gl.h>

static const double WAIT_SECONDS = 0.1;
// Two windows that moved at once would fight for the front and the keyboard.
static const int64_t SETTLING = G_TIME_SPAN_SECOND;
enum { RAISE_WAITS = 100 };

static void paint(GLFWwindow *window)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glfwSwapBuffers(window);
}

static void on_resize(GLFWwindow *window, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED)
{
    paint(window);
}

static GLFWwindow *open_window(void)
{
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_CENTER_CURSOR, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(16, 16, "Curtain", NULL, NULL);
    if (!window)
        return NULL;
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(0); // a window that is covered may never be given a refresh
    glClearColor(0, 0, 0, 1);
    glfwSetWindowRefreshCallback(window, paint);
    glfwSetFramebufferSizeCallback(window, on_resize);
    return window;
}

// A window can only come up in front, so the renderer's is raised after it. The keyboard then goes
// back to the performer's editor.
static void come_up(Placement *placement, Whereabouts *whereabouts, bool gives_focus_back)
{
    Focus *focus = gives_focus_back ? focus_note() : NULL;
    placement_keep(placement, true, whereabouts->display);
    paint(placement->window);
    whereabouts->is_covered = true;
    for (int i = 0; whereabouts->is_covered && i < RAISE_WAITS; i++)
        g_usleep(G_USEC_PER_SEC / RAISE_WAITS);
    focus_give_back(focus);
}

// What the curtain has to go by: when any of it changes, the renderer's window is on the move.
static char *survey(const Whereabouts *whereabouts)
{
    g_autoptr(GPtrArray) displays = displays_list();
    const Display *display =
        whereabouts->is_fullscreen ? displays_find_name(displays, whereabouts->display) : NULL;
    if (!display)
        return NULL;
    Place place = display->place;
    return g_strdup_printf("%s %d %d %d %d", display->name, place.x, place.y, place.size.width,
                           place.size.height);
}

void curtain_run(Handover *handover)
{
    Whereabouts *whereabouts = &handover->whereabouts;
    Placement placement = {.window = glfwInit() ? open_window() : NULL, .hides = true};
    g_autofree char *seen = NULL;
    int64_t changed = 0;
    while (placement.window && !handover->must_stop) {
        g_autofree char *before = seen;
        seen = survey(whereabouts);
        if (g_strcmp0(before, seen) != 0) {
            changed = g_get_monotonic_time();
            placement_keep(&placement, false, "");
        }
        // At the start it comes up ahead of the first picture, so that nothing blinks.
        bool is_start = !handover->has_drawn;
        if (seen && placement.placed != PLACED_FULLSCREEN &&
            (is_start || g_get_monotonic_time() > changed + SETTLING))
            come_up(&placement, whereabouts, !is_start);
        else if (glfwGetWindowAttrib(placement.window, GLFW_FOCUSED)) // as by Alt-Tab
            whereabouts->is_covered = true;
        glfwWaitEventsTimeout(is_start ? WAIT_SECONDS / 5 : WAIT_SECONDS);
    }
    placement_clear(&placement);
    glfwTerminate();
}
