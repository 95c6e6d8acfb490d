#include "app/screen.h"

#include "app/keys.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <string.h>

static const double WAIT_SECONDS = 0.03;

struct Screen {
    Gig *gig;
    Headless *headless;
    GLFWwindow *windows[CONTEXT_COUNT]; // the compiling one is hidden
    Keys keys;
    char *title;
    bool is_fullscreen;
    int windowed[4]; // x, y, width and height to go back to

    GMutex lock;
    ScreenState state;
};

static void on_refresh(GLFWwindow *window)
{
    Screen *screen = glfwGetWindowUserPointer(window);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&screen->lock);
    ScreenState *state = &screen->state;
    glfwGetFramebufferSize(window, &state->size.width, &state->size.height);
    glfwGetWindowContentScale(window, &state->pixel_ratio, NULL);
    if (screen->is_fullscreen)
        state->pixel_ratio = 1;
    state->exposures++;
}

static void on_resize(GLFWwindow *window, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED)
{
    on_refresh(window);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    Screen *screen = glfwGetWindowUserPointer(window);
    if (action != GLFW_RELEASE)
        keys_press(&screen->keys, key, glfwGetKeyName(key, scancode), modifiers,
                   action == GLFW_REPEAT);
}

static void on_character(GLFWwindow *window, unsigned letter)
{
    keys_type(&((Screen *)glfwGetWindowUserPointer(window))->keys, letter);
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    Size size;
    glfwGetWindowSize(window, &size.width, &size.height);
    Command *command = command_new_number("/pointer", x / MAX(size.width, 1));
    command_add_number(command, 1 - y / MAX(size.height, 1));
    gig_send(((Screen *)glfwGetWindowUserPointer(window))->gig, command);
}

static void on_cursor_enter(GLFWwindow *window, int entered)
{
    if (!entered)
        gig_send(((Screen *)glfwGetWindowUserPointer(window))->gig,
                 command_new_number("/pointer/on", 0));
}

// The display that --fullscreen names, by its name or its number from 1; or else the one that the
// window is on.
static GLFWmonitor *choose_monitor(const Screen *screen)
{
    const char *wanted = screen->gig->options->display;
    int middle_x = screen->windowed[0] + screen->windowed[2] / 2;
    int middle_y = screen->windowed[1] + screen->windowed[3] / 2;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        if (wanted ? g_ascii_strcasecmp(wanted, glfwGetMonitorName(monitors[i])) == 0 ||
                         g_ascii_strtoll(wanted, NULL, 10) == i + 1
                   : mode && middle_x >= x && middle_x < x + mode->width && middle_y >= y &&
                         middle_y < y + mode->height)
            return monitors[i];
    }
    return wanted ? NULL : glfwGetPrimaryMonitor();
}

static void set_fullscreen(Screen *screen, bool fullscreen)
{
    GLFWwindow *window = screen->windows[CONTEXT_DRAW];
    int *place = screen->windowed;
    if (fullscreen) {
        glfwGetWindowPos(window, &place[0], &place[1]);
        glfwGetWindowSize(window, &place[2], &place[3]);
        GLFWmonitor *monitor = choose_monitor(screen);
        const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
        if (!mode) {
            report_mishap(screen->gig->session->report, "there is no such display to fill");
            gig_send(screen->gig, command_new_number("/output/fullscreen", 0));
            return;
        }
        glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    } else {
        glfwSetWindowMonitor(window, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
    }
    screen->is_fullscreen = fullscreen;
    glfwSetInputMode(window, GLFW_CURSOR, fullscreen ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
    on_refresh(window);
}

static bool create_windows(Screen *screen)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_CENTER_CURSOR, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow **windows = screen->windows;
    Size size = screen->state.size;
    windows[CONTEXT_DRAW] = glfwCreateWindow(size.width, size.height, screen->title, NULL, NULL);
    if (windows[CONTEXT_DRAW])
        windows[CONTEXT_COMPILE] = glfwCreateWindow(16, 16, "", NULL, windows[CONTEXT_DRAW]);
    return windows[CONTEXT_COMPILE] != NULL;
}

static bool open_window(Screen *screen)
{
    if (!glfwInit() || !create_windows(screen)) {
        const char *cause = NULL;
        glfwGetError(&cause);
        report_say("No display (%s), so running headless; /snapshot saves the picture.",
                   cause ? cause : "no window could be opened");
        glfwTerminate();
        return false;
    }
    GLFWwindow *window = screen->windows[CONTEXT_DRAW];
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window, screen);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_cursor_enter);
    glfwShowWindow(window);
    on_refresh(window);
    return true;
}

Screen *screen_open(Gig *gig, GError **error)
{
    Screen *screen = g_new0(Screen, 1);
    g_mutex_init(&screen->lock);
    screen->gig = screen->keys.gig = gig;
    screen->title = g_strdup("Halation");
    screen->state = (ScreenState){.size = gig->options->size, .pixel_ratio = 1};
    if (gig->options->headless || !open_window(screen)) {
        screen->headless = headless_open(error);
        if (!screen->headless) {
            g_free(screen->title);
            g_free(screen);
            return NULL;
        }
    }
    screen_use(screen, CONTEXT_NONE);
    return screen;
}

void screen_close(Screen *screen)
{
    if (screen->headless)
        headless_close(screen->headless);
    else
        glfwTerminate();
    keys_clear(&screen->keys);
    g_mutex_clear(&screen->lock);
    g_free(screen->title);
    g_free(screen);
}

// In the title bar, which a fullscreen crowd does not see.
static void show_typing(Screen *screen)
{
    const GString *typed = screen->keys.typed;
    g_autofree char *before = screen->title;
    screen->title =
        typed ? g_strdup_printf("Halation, cue: %s_", typed->str) : g_strdup("Halation");
    if (strcmp(before, screen->title) != 0)
        glfwSetWindowTitle(screen->windows[CONTEXT_DRAW], screen->title);
}

void screen_wait(Screen *screen)
{
    if (screen->headless) {
        g_usleep((gulong)(WAIT_SECONDS * G_USEC_PER_SEC));
        return;
    }
    bool fullscreen = session_number(screen->gig->session, "/output/fullscreen") != 0;
    if (fullscreen != screen->is_fullscreen)
        set_fullscreen(screen, fullscreen);
    glfwWaitEventsTimeout(WAIT_SECONDS);
    show_typing(screen);
    if (glfwWindowShouldClose(screen->windows[CONTEXT_DRAW]))
        screen->gig->is_over = true;
}

bool screen_has_window(const Screen *screen)
{
    return !screen->headless;
}

ScreenState screen_state(Screen *screen)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&screen->lock);
    return screen->state;
}

void screen_use(Screen *screen, ContextRole role)
{
    if (screen->headless)
        headless_use(screen->headless, role);
    else
        glfwMakeContextCurrent(role == CONTEXT_NONE ? NULL : screen->windows[role]);
}

void screen_swap(Screen *screen)
{
    if (screen->headless)
        glFinish();
    else
        glfwSwapBuffers(screen->windows[CONTEXT_DRAW]);
}
