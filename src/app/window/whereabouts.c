#include "app/window/whereabouts.h"

#include "app/window/focus.h"

#include <string.h>

void whereabouts_recall(const Whereabouts *whereabouts, Placement *placement, bool fullscreen,
                        const char *choice)
{
    if (!whereabouts->has_window)
        return;
    Focus *focus = whereabouts->has_focus ? NULL : focus_note();
    Place place = whereabouts->windowed;
    glfwSetWindowSize(placement->window, place.size.width, place.size.height);
    glfwSetWindowPos(placement->window, place.x, place.y);
    if (*whereabouts->display) { // the choice keeps its meaning
        placement->choice = g_strstrip(g_strdup(choice));
        placement->name = g_strdup(whereabouts->display);
        placement->others = displays_list();
    }
    placement_keep(placement, fullscreen, choice);
    // Window managers choose a place for a new window, so it is moved again once it is shown.
    if (placement->placed == PLACED_IN_WINDOW)
        glfwSetWindowPos(placement->window, place.x, place.y);
    focus_give_back(focus);
}

void whereabouts_note(Whereabouts *whereabouts, const Placement *placement)
{
    const char *display = placement->name ? placement->name : "";
    if (strcmp(display, whereabouts->display) != 0) {
        whereabouts->is_fullscreen = false; // so that nobody reads half a name
        g_strlcpy(whereabouts->display, display, sizeof whereabouts->display);
    }
    whereabouts->is_fullscreen = placement->placed == PLACED_FULLSCREEN;
    whereabouts->has_focus = glfwGetWindowAttrib(placement->window, GLFW_FOCUSED);
    whereabouts->windowed = placement->windowed;
    whereabouts->has_window = true;
    if (!whereabouts->is_covered)
        return;
    if (whereabouts->is_fullscreen)
        glfwFocusWindow(placement->window);
    whereabouts->is_covered = false;
}
