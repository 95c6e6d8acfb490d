#include "app/verbs/verbs.h"
#include "app/window/displays.h"

#include <stdio.h>

static void print_display(const Display *display)
{
    const Place *place = &display->place;
    printf("%d  %-12s  %dx%d at %d,%d", display->number, display->name, place->size.width,
           place->size.height, place->x, place->y);
    if (display->hertz > 0)
        printf("  %d Hz", display->hertz);
    putchar('\n');
}

ExitStatus run_displays(const Options *options G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    if (!glfwInit()) {
        const char *cause = NULL;
        glfwGetError(&cause);
        error_format(&error, "there is no desktop: %s", cause ? cause : "it did not answer");
        return exit_with(EXIT_FAILED, error);
    }
    g_autoptr(GPtrArray) displays = displays_list();
    for (unsigned i = 0; i < displays->len; i++)
        print_display(displays->pdata[i]);
    glfwTerminate();
    return EXIT_DONE;
}
