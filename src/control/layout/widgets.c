#include "control/layout/widgets.h"

#include "param/coerce.h"

#include <string.h>

enum { LARGEST_TEXT = 20, SMALLEST_TEXT = 10, HEADING_HEIGHT = 14, MARGIN = 3 };

// Of a usual letter, against the text size. The tablet's font is not at hand to measure.
static const double LETTER_WIDTH = 0.56;

static double width_of(gunichar letter)
{
    return LETTER_WIDTH * (g_unichar_iswide(letter) ? 2 : g_unichar_isupper(letter) ? 1.25 : 1);
}

// Where the text passes `room`, in text sizes, or else its end.
static const char *end_of_fit(const char *text, double room)
{
    for (; *text; text = g_utf8_next_char(text)) {
        room -= width_of(g_utf8_get_char(text));
        if (room < 0)
            break;
    }
    return text;
}

// The words shrink, and are then cut short, to fit.
static void add_caption(Node *page, Face face, bool is_flush_left)
{
    g_autofree char *whole = g_strdelimit(g_utf8_make_valid(face.caption, -1), "\n", ' ');
    double width = face.rect.width;
    int size = CLAMP(face.rect.height / 4 + 4, SMALLEST_TEXT + 2, LARGEST_TEXT);
    while (size > SMALLEST_TEXT && *end_of_fit(whole, width / size))
        size--;
    bool fits = !*end_of_fit(whole, width / size);
    const char *end = end_of_fit(whole, width / size - !fits);
    g_autofree char *text = g_strdup_printf("%.*s%s", (int)(end - whole), whole, fits ? "" : "…");
    node_add(page, &(Node){NODE_LABEL, face.rect, face.color, "caption", .text = text,
                           .text_size = size, .is_flush_left = is_flush_left});
}

void widget_readout(Node *page, Face face, const Param *param, int text_size)
{
    const char *address = param->spec.address;
    node_add(page, &(Node){NODE_LABEL, face.rect, face.color, address + 1, address, .listens = true,
                           .text = face.caption, .text_size = text_size, .is_flush_left = true,
                           .shows_number = !param->value.text});
}

// The caption lies over the control, and lets touches through.
static void add_control(Node *page, Face face, Node control)
{
    control.frame = face.rect;
    control.color = face.color;
    node_add(page, &control);
    if (!face.caption)
        return;
    bool is_bar = control.type == NODE_XY ||
                  (control.type == NODE_FADER && face.rect.width > face.rect.height);
    Rect rect = rect_inset(face.rect, is_bar ? 3 * MARGIN : MARGIN);
    if (control.type == NODE_XY)
        rect = rect_cut_top(&rect, HEADING_HEIGHT);
    else if (control.type == NODE_FADER && !is_bar)
        rect = rect_cut_bottom(&rect, 2 * HEADING_HEIGHT);
    add_caption(page, (Face){rect, COLOR_TEXT, face.caption}, is_bar);
}

void widget_pad(Node *page, Face face, const char *address, const char *text)
{
    add_control(page, face,
                (Node){NODE_BUTTON, .name = address + 1, .address = address, .argument = text});
}

void widget_heading(Node *page, Face *face)
{
    add_caption(page, (Face){rect_cut_top(&face->rect, HEADING_HEIGHT), COLOR_DIM, face->caption},
                true);
}

// One message must carry a whole colour, which no stock control can send, so it is picked.
static void add_swatches(Node *page, Face face, const Param *param)
{
    static const Rgb SWATCHES[] = {0x000000, 0xffffff, 0xff2a2a, 0xff9a1f, 0xffe24d,
                                   0x1fd88a, 0x25c8ff, 0x3a3aff, 0xff3bd4};
    enum { COUNT = G_N_ELEMENTS(SWATCHES) };
    widget_heading(page, &face);
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *hex = g_strdup_printf("#%06x", SWATCHES[i]);
        // A black pad would not be seen.
        Face swatch = {rect_cell(face.rect, COUNT + 1, 1, i), SWATCHES[i] ? SWATCHES[i] : 0x303030,
                       NULL};
        widget_pad(page, swatch, param->spec.address, hex);
    }
    widget_pad(page, (Face){rect_cell(face.rect, COUNT + 1, 1, COUNT), COLOR_PLAIN, "auto"},
               "/reset", param->spec.address);
}

static void add_choices(Node *page, Face face, const Param *param)
{
    int count = (int)param->choices->len;
    widget_heading(page, &face);
    for (int i = 0; i < count; i++) {
        g_autofree char *caption = caption_of(param->choices->pdata[i]);
        widget_pad(page, (Face){rect_cell(face.rect, count, 1, i), face.color, caption},
                   param->spec.address, param->choices->pdata[i]);
    }
}

// It travels as 0 to 1 both ways, so that the tablet has nothing to scale.
static void add_ranged(Node *page, Face face, const Param *param)
{
    ParamType type = param->spec.type;
    g_autoptr(Command) now = coerce_to_command(param, true);
    Node control = {.type = type == PARAM_BOOL   ? NODE_BUTTON
                            : type == PARAM_VEC2 ? NODE_XY
                                                 : NODE_FADER,
                    .name = param->spec.address + 1,
                    .address = now->address,
                    .repeats = type == PARAM_VEC2 ? 0 : MAX(param_type_count(type) - 1, 0),
                    .listens = true,
                    .toggles = type == PARAM_BOOL};
    for (unsigned i = 0; i < MIN(now->args->len, 2); i++)
        control.position[i] = command_arg(now, i)->number;
    add_control(page, face, control);
}

bool widget_suits(const Param *param)
{
    ParamType type = param->spec.type;
    bool keeps_value = !(param->spec.flags & (PARAM_ACTION | PARAM_READ_ONLY));
    return type == PARAM_TRIGGER || (keeps_value && type != PARAM_TEXT && type != PARAM_TEXTS);
}

void widget_for(Node *page, Face face, const Param *param)
{
    ParamType type = param->spec.type;
    if (type == PARAM_TRIGGER)
        widget_pad(page, face, param->spec.address, NULL);
    else if (type == PARAM_COLOR)
        add_swatches(page, face, param);
    else if (type == PARAM_CHOICE && (int)param->choices->len * FINGER <= face.rect.width)
        add_choices(page, face, param);
    else
        add_ranged(page, face, param);
}

char *caption_of(const char *name)
{
    return g_strdelimit(g_strdup(name), "_/", ' ');
}
