#include "app/window/screen.h"

#include "app/window/awake.h"
#include "app/window/keys.h"
#include "app/window/placement.h"
#include "app/window/server.h"
#include "render/gl/windows.h"

#include <glad/gl.h>
#include <string.h>

static const double WAIT_SECONDS = 0.03;

struct Screen {
    Gig *gig;
    Headless *headless;
    GLFWwindow *windows[CONTEXT_COUNT]; // the compiling one is hidden
    Keys keys;
    char *title;
    bool has_cursor_just_entered;
    Placement placement;
    Awake *awake; // while fullscreen

    GMutex lock;
    ScreenState state;
};

static void on_refresh(GLFWwindow *window)
{
    Screen *screen = glfwGetWindowUserPointer(window);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&screen->lock);
    ScreenState *state = &screen->state;
    Size size;
    glfwGetFramebufferSize(window, &size.width, &size.height);
    if (size.width > 0 && size.height > 0) // some systems minimise to nothing
        state->size = size;
    glfwGetWindowContentScale(window, &state->pixel_ratio, NULL);
    if (glfwGetWindowMonitor(window) || !(state->pixel_ratio > 0))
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
    // A window that opens under a resting mouse is told where it is, though nobody is pointing.
    Screen *screen = glfwGetWindowUserPointer(window);
    if (screen->has_cursor_just_entered) {
        screen->has_cursor_just_entered = false;
        return;
    }
    Size size;
    glfwGetWindowSize(window, &size.width, &size.height);
    Command *command = command_new_number("/pointer", x / MAX(size.width, 1));
    command_add_number(command, 1 - y / MAX(size.height, 1));
    gig_send(screen->gig, command);
}

static void on_cursor_enter(GLFWwindow *window, int entered)
{
    Screen *screen = glfwGetWindowUserPointer(window);
    screen->has_cursor_just_entered = entered;
    if (!entered)
        gig_send(screen->gig, command_new_number("/pointer/on", 0));
}

static void tell_of_displays(const Screen *screen, const char *choice)
{
    Session *session = screen->gig->session;
    const Placement *placement = &screen->placement;
    const char *filled = placement->placed == PLACED_FULLSCREEN ? placement->name : NULL;
    g_auto(Value) displays = {.texts = displays_describe(placement->displays, filled)};
    g_auto(Value) name = value_of_text(placement->name ? placement->name : "");
    session_publish(session, STATUS_DISPLAYS, &displays);
    session_publish(session, STATUS_DISPLAY, &name);

    g_autofree char *present = displays_to_text(placement->displays);
    g_autofree char *waiting =
        g_strdup_printf("waiting for the display \"%s\"; connected now: %s",
                        placement->name ? placement->name : choice, *present ? present : "none");
    report_problem(session->report, "the display",
                   placement->placed == PLACED_WAITING ? waiting : NULL);
}

static void keep_place(Screen *screen)
{
    Session *session = screen->gig->session;
    Placement *placement = &screen->placement;
    bool fullscreen = session_number(session, "/output/fullscreen") != 0;
    g_autofree char *choice = session_text(session, "/output/display");
    Placed before = placement->placed;
    if (!placement_keep(placement, fullscreen, choice))
        return;
    if (placement->placed != before)
        on_refresh(placement->window);
    if (!fullscreen)
        g_clear_pointer(&screen->awake, awake_end);
    else if (!screen->awake)
        screen->awake = awake_begin();
    tell_of_displays(screen, choice);
}

static void show_window(Screen *screen)
{
    Session *session = screen->gig->session;
    Whereabouts *whereabouts = &screen->gig->handover->whereabouts;
    g_autofree char *choice = session_text(session, "/output/display");
    screen->placement = (Placement){.window = screen->windows[CONTEXT_DRAW]};
    whereabouts_recall(whereabouts, &screen->placement,
                       session_number(session, "/output/fullscreen") != 0, choice);
    keep_place(screen);
    whereabouts_note(whereabouts, &screen->placement);
}

static bool open_window(Screen *screen, GError **error)
{
    server_end_process_on_loss();
    if (!windows_open(screen->windows, screen->gig->options->size, screen->title, error))
        return false;
    GLFWwindow *window = screen->windows[CONTEXT_DRAW];
    glfwSwapInterval(1);
    glfwMakeContextCurrent(NULL);
    glfwSetWindowUserPointer(window, screen);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_cursor_enter);
    show_window(screen);
    on_refresh(window);
    return true;
}

static bool open_headless(Screen *screen, GError **error)
{
    screen->headless = headless_open(error);
    if (screen->headless)
        headless_use(screen->headless, CONTEXT_NONE);
    return screen->headless != NULL;
}

static bool open_anything(Screen *screen, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!screen->gig->options->headless && open_window(screen, &cause))
        return true;
    // A driver can take seconds to come back, and a show that had a window is no use without.
    if (cause && screen->gig->is_restart)
        return error_set(error, "waiting for a window: %s", cause->message);
    if (cause)
        report_say("No display (%s), so running headless; /snapshot saves the picture.",
                   cause->message);
    return open_headless(screen, error);
}

Screen *screen_open(Gig *gig, GError **error)
{
    Screen *screen = g_new0(Screen, 1);
    g_mutex_init(&screen->lock);
    screen->gig = screen->keys.gig = gig;
    screen->title = g_strdup("Halation");
    screen->state = (ScreenState){.size = gig->options->size, .pixel_ratio = 1};
    if (!open_anything(screen, error))
        g_clear_pointer(&screen, screen_close);
    return screen;
}

void screen_close(Screen *screen)
{
    g_clear_pointer(&screen->headless, headless_close);
    glfwTerminate();
    g_clear_pointer(&screen->awake, awake_end);
    placement_clear(&screen->placement);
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

// Not glfwWaitEventsTimeout: under X11 that spins whenever a reply for the projector is waiting on
// the connection that they share, which is in every frame.
static void take_events(void)
{
    enum { GLANCES = 8 };
    for (int i = 0; i < GLANCES; i++) {
        g_usleep((gulong)(WAIT_SECONDS / GLANCES * G_USEC_PER_SEC));
        glfwPollEvents();
    }
}

void screen_wait(Screen *screen)
{
    if (screen->headless) {
        g_usleep((gulong)(WAIT_SECONDS * G_USEC_PER_SEC));
        return;
    }
    take_events();
    keep_place(screen);
    whereabouts_note(&screen->gig->handover->whereabouts, &screen->placement);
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
