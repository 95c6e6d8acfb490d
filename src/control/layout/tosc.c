#include "control/layout/tosc.h"

#include <string.h>
#include <zlib.h>

// TouchOSC's own numbers.
enum { FACES_UP = 0, FACES_RIGHT = 1 };
enum { ALIGN_LEFT = 1, ALIGN_CENTRE = 2 };
enum { RESPONSE_ABSOLUTE = 0, RESPONSE_RELATIVE = 1 };
enum { OUTLINE_FULL = 0, SHAPE_RECTANGLE = 1 };

static const Rgb TAB_OFF = 0x17141f, TAB_TEXT_OFF = 0x9a93ad, TAB_TEXT_ON = 0xffffff;

static const char *const TYPE_NAMES[] = {
    [NODE_GROUP] = "GROUP",   [NODE_PAGER] = "PAGER", [NODE_LABEL] = "LABEL",
    [NODE_BUTTON] = "BUTTON", [NODE_FADER] = "FADER", [NODE_XY] = "XY",
};

typedef struct {
    GString *xml;
    unsigned nodes;
} Writer;

// XML cannot hold most control characters, even escaped, so they become spaces.
static void put_text(GString *xml, const char *tag, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_allowed = (letter >= ' ' || letter == '\n') && letter != 0xfffe && letter != 0xffff;
        g_string_append_unichar(clean, is_allowed ? letter : ' ');
    }
    g_string_replace(clean, "]]>", "]]]]><![CDATA[>", 0);
    g_string_append_printf(xml, "<%s><![CDATA[%s]]></%s>", tag, clean->str, tag);
}

static const char *format_number(double number, char text[static G_ASCII_DTOSTR_BUF_SIZE])
{
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.4g", number);
}

// Properties are gathered in a tree, from key to XML, since the format wants them sorted.
static GString *begin_property(GTree *properties, char type, const char *key)
{
    GString *xml = g_string_new(NULL);
    g_string_printf(xml, "<property type='%c'>", type);
    put_text(xml, "key", key);
    g_tree_insert(properties, (char *)key, xml);
    return xml;
}

static void set_number(GTree *properties, char type, const char *key, int number)
{
    g_string_append_printf(begin_property(properties, type, key), "<value>%d</value>", number);
}

static void set_flag(GTree *properties, const char *key, bool is_on)
{
    set_number(properties, 'b', key, is_on);
}

static void set_int(GTree *properties, const char *key, int number)
{
    set_number(properties, 'i', key, number);
}

static void set_text(GTree *properties, const char *key, const char *text)
{
    put_text(begin_property(properties, 's', key), "value", text);
}

static void set_color(GTree *properties, const char *key, Rgb color)
{
    char channels[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 3; i++)
        format_number((color >> (16 - 8 * i) & 0xff) / 255.0, channels[i]);
    g_string_append_printf(begin_property(properties, 'c', key),
                           "<value><r>%s</r><g>%s</g><b>%s</b><a>1</a></value>", channels[0],
                           channels[1], channels[2]);
}

static void describe_any(GTree *properties, const Node *node, bool is_root)
{
    bool is_played = node->type >= NODE_BUTTON;
    Rect frame = node->frame;
    g_string_append_printf(begin_property(properties, 'r', "frame"),
                           "<value><x>%d</x><y>%d</y><w>%d</w><h>%d</h></value>", frame.x, frame.y,
                           frame.width, frame.height);
    set_flag(properties, "background", is_played || is_root);
    set_color(properties, "color", node->color);
    set_number(properties, 'f', "cornerRadius", is_played ? 3 : 0);
    set_flag(properties, "grabFocus", is_played);
    set_flag(properties, "interactive", is_played || node->type == NODE_PAGER);
    set_flag(properties, "locked", false);
    set_text(properties, "name", node->name);
    set_int(properties, "orientation",
            node->type == NODE_FADER && frame.width > frame.height ? FACES_RIGHT : FACES_UP);
    set_flag(properties, "outline", is_played);
    set_int(properties, "outlineStyle", OUTLINE_FULL);
    set_int(properties, "pointerPriority", 0);
    set_int(properties, "shape", SHAPE_RECTANGLE);
    set_flag(properties, "visible", true);
}

static void describe_group(GTree *properties, const Node *node)
{
    if (!node->text)
        return;
    set_text(properties, "tabLabel", node->text);
    set_color(properties, "tabColorOff", TAB_OFF);
    set_color(properties, "tabColorOn", node->color);
    set_color(properties, "textColorOff", TAB_TEXT_OFF);
    set_color(properties, "textColorOn", TAB_TEXT_ON);
}

static void describe_pager(GTree *properties, const Node *node)
{
    int text_size = node->frame.width >= 80 * (int)node->children->len ? 15 : 11;
    set_flag(properties, "tabLabels", true);
    set_flag(properties, "tabbar", true);
    set_flag(properties, "tabbarDoubleTap", false);
    set_int(properties, "tabbarSize", TAB_BAR_HEIGHT);
    set_int(properties, "textSizeOff", text_size);
    set_int(properties, "textSizeOn", text_size);
}

static void describe_label(GTree *properties, const Node *node)
{
    set_int(properties, "font", 0);
    set_int(properties, "textAlignH", node->is_flush_left ? ALIGN_LEFT : ALIGN_CENTRE);
    set_int(properties, "textAlignV", ALIGN_CENTRE);
    set_flag(properties, "textClip", true);
    set_color(properties, "textColor", node->color);
    set_int(properties, "textLength", 0);
    set_int(properties, "textSize", node->text_size);
}

static void describe_button(GTree *properties, const Node *node)
{
    set_int(properties, "buttonType", node->toggles);
    set_flag(properties, "press", true);
    set_flag(properties, "release", true);
    set_flag(properties, "valuePosition", false);
}

static void describe_cursor(GTree *properties, int response)
{
    set_flag(properties, "cursor", true);
    set_int(properties, "cursorDisplay", 0);
    set_int(properties, "response", response);
    set_int(properties, "responseFactor", 100);
}

static void describe_fader(GTree *properties, const Node *node)
{
    describe_cursor(properties, RESPONSE_RELATIVE); // so that a touch alone changes nothing
    set_flag(properties, "bar", true);
    set_int(properties, "barDisplay", 0);
    set_flag(properties, "grid", false);
    set_color(properties, "gridColor", node->color);
    set_int(properties, "gridSteps", 13);
}

static void describe_xy(GTree *properties, const Node *node G_GNUC_UNUSED)
{
    describe_cursor(properties, RESPONSE_ABSOLUTE);
    set_flag(properties, "gridX", false);
    set_flag(properties, "gridY", false);
    set_int(properties, "gridStepsX", 10);
    set_int(properties, "gridStepsY", 10);
    set_flag(properties, "lines", true);
    set_int(properties, "linesDisplay", 0);
    set_flag(properties, "lockX", false);
    set_flag(properties, "lockY", false);
}

static void put_properties(GString *xml, const Node *node, bool is_root)
{
    static void (*const DESCRIBE[])(GTree *, const Node *) = {
        [NODE_GROUP] = describe_group, [NODE_PAGER] = describe_pager,
        [NODE_LABEL] = describe_label, [NODE_BUTTON] = describe_button,
        [NODE_FADER] = describe_fader, [NODE_XY] = describe_xy,
    };
    g_autoptr(GTree) properties = g_tree_new((GCompareFunc)strcmp);
    describe_any(properties, node, is_root);
    DESCRIBE[node->type](properties, node);
    g_string_append(xml, "<properties>");
    for (GTreeNode *at = g_tree_node_first(properties); at; at = g_tree_node_next(at)) {
        g_autoptr(GString) property = g_tree_node_value(at);
        g_string_append_printf(xml, "%s</property>", property->str);
    }
    g_string_append(xml, "</properties>");
}

static void put_value(GString *xml, const char *key, const char *initial)
{
    g_string_append(xml, "<value>");
    put_text(xml, "key", key);
    g_string_append_printf(xml, "<locked>0</locked><lockedDefaultCurrent>%d</lockedDefaultCurrent>",
                           strcmp(key, "text") == 0);
    put_text(xml, "default", initial);
    g_string_append(xml, "<defaultPull>0</defaultPull></value>");
}

static void put_values(GString *xml, const Node *node)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(xml, "<values>");
    if (node->type == NODE_PAGER)
        put_value(xml, "page", "0");
    if (node->type == NODE_LABEL)
        put_value(xml, "text", node->text);
    put_value(xml, "touch", "false");
    if (node->type >= NODE_BUTTON)
        put_value(xml, "x", format_number(node->position[0], number));
    if (node->type == NODE_XY)
        put_value(xml, "y", format_number(node->position[1], number));
    g_string_append(xml, "</values>");
}

static void put_trigger(GString *xml, const char *value, const char *condition)
{
    g_string_append(xml, "<trigger>");
    put_text(xml, "var", value);
    g_string_append_printf(xml, "<condition>%s</condition></trigger>", condition);
}

static void put_partial(GString *xml, const char *type, const char *conversion, const char *value)
{
    g_string_append_printf(xml, "<partial><type>%s</type><conversion>%s</conversion>", type,
                           conversion);
    put_text(xml, "value", value);
    g_string_append(xml, "<scaleMin>0</scaleMin><scaleMax>1</scaleMax></partial>");
}

static void put_arguments(GString *xml, const Node *node)
{
    if (node->argument) {
        put_partial(xml, "CONSTANT", "STRING", node->argument);
    } else if (node->type == NODE_LABEL) {
        put_partial(xml, "VALUE", node->shows_number ? "INTEGER" : "STRING", "text");
    } else {
        for (int i = 0; i <= node->repeats; i++)
            put_partial(xml, "VALUE", "FLOAT", "x");
        if (node->type == NODE_XY)
            put_partial(xml, "VALUE", "FLOAT", "y");
    }
}

static void put_message(GString *xml, const Node *node)
{
    bool is_label = node->type == NODE_LABEL;
    g_string_append_printf(xml,
                           "<messages><osc><enabled>1</enabled><send>%d</send><receive>%d</receive>"
                           "<feedback>0</feedback><noDuplicates>0</noDuplicates>"
                           "<connections>1111111111</connections><triggers>",
                           !is_label, node->listens);
    put_trigger(xml, is_label ? "text" : "x", node->argument ? "RISE" : "ANY");
    if (node->type == NODE_XY)
        put_trigger(xml, "y", "ANY");
    g_string_append(xml, "</triggers><path>");
    put_partial(xml, "CONSTANT", "STRING", node->address);
    g_string_append(xml, "</path><arguments>");
    put_arguments(xml, node);
    g_string_append(xml, "</arguments></osc></messages>");
}

static void put_node(Writer *writer, const Node *node)
{
    GString *xml = writer->xml;
    bool is_root = writer->nodes == 0;
    // A UUID need only be unique in its file, and counting keeps the file the same each time.
    g_string_append_printf(xml, "<node ID='%08x-0000-4000-8000-68616c617469' type='%s'>%s",
                           ++writer->nodes, TYPE_NAMES[node->type],
                           is_root ? "<includes></includes>" : "");
    put_properties(xml, node, is_root);
    put_values(xml, node);
    if (node->address)
        put_message(xml, node);
    if (node->children->len > 0) {
        g_string_append(xml, "<children>");
        for (unsigned i = 0; i < node->children->len; i++)
            put_node(writer, node->children->pdata[i]);
        g_string_append(xml, "</children>");
    }
    g_string_append(xml, "</node>");
}

GBytes *tosc_encode(const Node *root)
{
    g_autoptr(GString) xml =
        g_string_new("<?xml version='1.0' encoding='UTF-8'?><lexml version='6'>");
    put_node(&(Writer){.xml = xml}, root);
    g_string_append(xml, "</lexml>");

    uLongf size = compressBound(xml->len);
    Bytef *packed = g_malloc(size);
    if (compress(packed, &size, (const Bytef *)xml->str, xml->len) != Z_OK)
        g_error("out of memory");
    return g_bytes_new_take(packed, size);
}
