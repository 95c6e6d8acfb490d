#include "app/window/displays.h"

#include "base/json.h"
#include "base/names.h"

bool place_equal(Place a, Place b)
{
    return a.x == b.x && a.y == b.y && a.size.width == b.size.width &&
           a.size.height == b.size.height;
}

static void display_free(void *data)
{
    g_free(((Display *)data)->name);
    g_free(data);
}

// GLFW's own order is that of plugging in, which a program started later does not know.
static int compare_displays(const void *first, const void *second)
{
    const Display *a = *(Display *const *)first;
    const Display *b = *(Display *const *)second;
    const GLFWmonitor *primary = glfwGetPrimaryMonitor();
    if (a->monitor == primary || b->monitor == primary)
        return (b->monitor == primary) - (a->monitor == primary);
    return a->place.x != b->place.x ? a->place.x - b->place.x : a->place.y - b->place.y;
}

// Some systems name a display after its model, and a stage may have two of a kind.
static char *unique_name(const GPtrArray *displays, GLFWmonitor *monitor)
{
    g_autofree char *given = g_utf8_make_valid(glfwGetMonitorName(monitor), -1);
    char *name = g_strdup(g_strstrip(given));
    for (int copy = 2; displays_find_name(displays, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s #%d", given, copy);
    }
    return name;
}

GPtrArray *displays_list(void)
{
    GPtrArray *displays = g_ptr_array_new_with_free_func(display_free);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (!mode || mode->width <= 0 || mode->height <= 0)
            continue;
        Display display = {.monitor = monitors[i],
                           .name = unique_name(displays, monitors[i]),
                           .place.size = {mode->width, mode->height},
                           .hertz = MAX(mode->refreshRate, 0)};
        glfwGetMonitorPos(monitors[i], &display.place.x, &display.place.y);
        g_ptr_array_add(displays, g_memdup2(&display, sizeof display));
    }
    g_ptr_array_sort(displays, compare_displays);
    for (unsigned i = 0; i < displays->len; i++)
        ((Display *)displays->pdata[i])->number = (int)i + 1;
    return displays;
}

bool displays_equal(const GPtrArray *a, const GPtrArray *b)
{
    bool same = a->len == b->len;
    for (unsigned i = 0; same && i < a->len; i++) {
        const Display *one = a->pdata[i];
        const Display *other = b->pdata[i];
        same = g_str_equal(one->name, other->name) && place_equal(one->place, other->place);
    }
    return same;
}

const Display *displays_find_name(const GPtrArray *displays, const char *name)
{
    for (unsigned i = 0; i < displays->len; i++) {
        const Display *display = displays->pdata[i];
        if (g_ascii_strcasecmp(display->name, name) == 0)
            return display;
    }
    return NULL;
}

const Display *displays_find_number(const GPtrArray *displays, const char *number)
{
    guint64 value = 0;
    bool is_there =
        displays->len > 0 && g_ascii_string_to_unsigned(number, 10, 1, displays->len, &value, NULL);
    return is_there ? displays->pdata[value - 1] : NULL;
}

const Display *displays_find_middle(const GPtrArray *displays, Place place)
{
    for (unsigned i = 0; i < displays->len; i++) {
        const Display *display = displays->pdata[i];
        int x = place.x + place.size.width / 2 - display->place.x;
        int y = place.y + place.size.height / 2 - display->place.y;
        if (x >= 0 && x < display->place.size.width && y >= 0 && y < display->place.size.height)
            return display;
    }
    return NULL;
}

char *displays_to_text(const GPtrArray *displays)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < displays->len; i++) {
        const Display *display = displays->pdata[i];
        g_string_append_printf(text, "%s%d (%s)", i ? ", " : "", display->number, display->name);
    }
    return g_string_free(text, false);
}

GPtrArray *displays_describe(const GPtrArray *displays, const char *filled)
{
    GPtrArray *entries = names_new();
    for (unsigned i = 0; i < displays->len; i++) {
        const Display *display = displays->pdata[i];
        g_autoptr(cJSON) entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "number", display->number);
        cJSON_AddStringToObject(entry, "name", display->name);
        cJSON_AddNumberToObject(entry, "width", display->place.size.width);
        cJSON_AddNumberToObject(entry, "height", display->place.size.height);
        cJSON_AddNumberToObject(entry, "hertz", display->hertz);
        cJSON_AddBoolToObject(entry, "filled", g_strcmp0(display->name, filled) == 0);
        g_ptr_array_add(entries, json_print_line(entry));
    }
    return entries;
}
