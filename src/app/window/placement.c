#include "app/window/placement.h"

#include "app/window/awake.h"
#include "app/window/focus.h"

// No event tells of a change of mode.
enum { LOOK_MICROSECONDS = 200000, CHECKS = 3 };

static Place place_of(GLFWwindow *window)
{
    Place place = {0};
    glfwGetWindowPos(window, &place.x, &place.y);
    glfwGetWindowSize(window, &place.size.width, &place.size.height);
    return place;
}

static void put_window(GLFWwindow *window, Place place)
{
    glfwSetWindowMonitor(window, NULL, place.x, place.y, place.size.width, place.size.height,
                         GLFW_DONT_CARE);
}

static void forget_display(Placement *placement)
{
    g_clear_pointer(&placement->name, g_free);
    g_clear_pointer(&placement->others, g_ptr_array_unref);
}

static const Display *home_display(const Placement *placement)
{
    const Display *under = displays_find_middle(placement->displays, placement->windowed);
    return under ? under : displays_find_number(placement->displays, "1");
}

static const Display *find_choice(const Placement *placement)
{
    if (!*placement->choice)
        return home_display(placement);
    const Display *named = displays_find_name(placement->displays, placement->choice);
    return named ? named : displays_find_number(placement->displays, placement->choice);
}

// When the projector goes, its number or the window may fall to the performer's own screen. So a
// choice keeps its first meaning, and only a newcomer can stand in: the projector, in another port.
static const Display *find_display(Placement *placement)
{
    const Display *known =
        placement->name ? displays_find_name(placement->displays, placement->name) : NULL;
    if (known)
        return known;
    const Display *found = find_choice(placement);
    if (!found || (placement->others && displays_find_name(placement->others, found->name)))
        return NULL;
    forget_display(placement);
    placement->name = g_strdup(found->name);
    placement->others = g_ptr_array_ref(placement->displays);
    return found;
}

static void fill(GLFWwindow *window, const Display *display)
{
    bool is_shown = glfwGetWindowAttrib(window, GLFW_VISIBLE);
    Focus *focus = is_shown && !glfwGetWindowAttrib(window, GLFW_FOCUSED) ? focus_note() : NULL;
    // Or the crowd would see its title bar until the window manager had caught up.
    glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_FALSE);
    // Some window managers fill whichever display the window is on, whatever it asks for.
    Place place = display->place;
    put_window(window, place);
    if (!is_shown) {
        glfwSetWindowPos(window, place.x, place.y);
        glfwShowWindow(window);
        put_window(window, place);
    }
    Saver *saver = saver_note();
    glfwSetWindowMonitor(window, display->monitor, 0, 0, place.size.width, place.size.height,
                         display->hertz);
    place_of(window); // a round trip, so that the server has seen to that
    saver_put_back(saver);
    focus_give_back(focus);
}

static Place centre_on(const Display *display, Size size)
{
    Place room = display->place;
    return (Place){room.x + (room.size.width - size.width) / 2,
                   room.y + (room.size.height - size.height) / 2, size};
}

// Where the window was; but in sight, and while it waits, leaving most of the screen free.
static Place window_place(const Placement *placement, Placed placed)
{
    Place place = placement->windowed;
    const Display *home = home_display(placement);
    if (!home)
        return place;
    Size room = home->place.size;
    double excess =
        2 * MAX((double)place.size.width / room.width, (double)place.size.height / room.height);
    bool shrinks = placed == PLACED_WAITING && excess > 1;
    if (shrinks)
        place.size = (Size){MAX((int)(place.size.width / excess), 1),
                            MAX((int)(place.size.height / excess), 1)};
    bool is_lost = !displays_find_middle(placement->displays, place);
    return shrinks || is_lost ? centre_on(home, place.size) : place;
}

static void withdraw(const Placement *placement, Placed placed)
{
    GLFWwindow *window = placement->window;
    glfwSetWindowAttrib(window, GLFW_DECORATED, !placement->hides);
    if (placement->placed != PLACED_NOWHERE || placed == PLACED_WAITING)
        put_window(window, window_place(placement, placed));
    if (placement->hides)
        glfwHideWindow(window);
    else if (placement->placed == PLACED_NOWHERE)
        glfwShowWindow(window);
}

// A window manager may lag, or put the window elsewhere. It is corrected only a few times, since
// some never give a window the whole display, and others never say where it is.
static void stay_on(Placement *placement, const Display *display)
{
    GLFWwindow *window = placement->window;
    if (glfwGetWindowMonitor(window) != display->monitor) {
        fill(window, display);
        placement->checks = CHECKS;
    } else if (placement->checks > 0) {
        placement->checks--;
        if (!place_equal(place_of(window), display->place))
            fill(window, display);
    }
}

static void look(Placement *placement, bool fullscreen)
{
    g_autoptr(GPtrArray) before = placement->displays;
    placement->displays = displays_list();
    if (placement->placed == PLACED_NOWHERE || placement->placed == PLACED_IN_WINDOW)
        placement->windowed = place_of(placement->window);
    const Display *primary = displays_find_number(placement->displays, "1");
    if (placement->placed == PLACED_NOWHERE && primary) // a hidden window has no place yet
        placement->windowed = centre_on(primary, placement->windowed.size);

    const Display *display = fullscreen ? find_display(placement) : NULL;
    Placed placed = display ? PLACED_FULLSCREEN : fullscreen ? PLACED_WAITING : PLACED_IN_WINDOW;
    if (display)
        stay_on(placement, display);
    else if (placed != placement->placed)
        withdraw(placement, placed);
    if (placed != placement->placed)
        glfwSetInputMode(placement->window, GLFW_CURSOR,
                         display ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
    placement->placed = placed;
    if (before && !displays_equal(before, placement->displays))
        placement->checks = CHECKS;
}

static bool is_as_asked(const Placement *placement, bool fullscreen)
{
    if (placement->placed == PLACED_FULLSCREEN) // GLFW gives up a display that is unplugged
        return fullscreen && glfwGetWindowMonitor(placement->window);
    return placement->placed == (fullscreen ? PLACED_WAITING : PLACED_IN_WINDOW);
}

bool placement_keep(Placement *placement, bool fullscreen, const char *choice)
{
    int64_t now = g_get_monotonic_time();
    g_autofree char *before = placement->choice;
    placement->choice = g_strstrip(g_strdup(choice));
    bool is_new_choice = g_strcmp0(before, placement->choice) != 0;
    if (!is_new_choice && is_as_asked(placement, fullscreen) && now < placement->next_look)
        return false;
    if (is_new_choice || !fullscreen)
        forget_display(placement);
    look(placement, fullscreen);
    placement->next_look = now + LOOK_MICROSECONDS;
    return true;
}

void placement_clear(Placement *placement)
{
    forget_display(placement);
    g_clear_pointer(&placement->displays, g_ptr_array_unref);
    g_clear_pointer(&placement->choice, g_free);
}
