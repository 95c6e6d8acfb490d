#include "control/access/invitation.h"

#include "base/report.h"
#include "control/access/network.h"

#include <qrencode.h>
#include <stdio.h>
#include <unistd.h>

enum { MARGIN = 4, CODES_LIMIT = 3 };

static bool is_light(const QRcode *code, int x, int y)
{
    bool is_inside = x >= 0 && x < code->width && y >= 0 && y < code->width;
    return !is_inside || !(code->data[y * code->width + x] & 1);
}

// Two rows to a line, in white on black whatever the terminal's own colours.
static void print_code(const char *link)
{
    static const char *const BLOCKS[] = {" ", "▀", "▄", "█"};
    QRcode *code = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_L);
    if (!code)
        return;
    bool has_colour = isatty(STDERR_FILENO);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        g_string_append(text, has_colour ? "\033[97;40m" : "");
        for (int x = -MARGIN; x < code->width + MARGIN; x++)
            g_string_append(text, BLOCKS[is_light(code, x, y) + 2 * is_light(code, x, y + 1)]);
        g_string_append(text, has_colour ? "\033[0m\n" : "\n");
    }
    fputs(text->str, stderr);
    QRcode_free(code);
}

void invitation_print(const GArray *own, int port, const char *secret)
{
    if (own->len == 0)
        report_say(
            "This machine is on no network. A link for your devices will follow when it is.");
    for (unsigned i = 0; i < own->len; i++) {
        HostName host = host_name(&g_array_index(own, Subnet, i).address.any);
        g_autofree char *link = g_strdup_printf("http://%s:%d/?pair=%s", host.text, port, secret);
        if (i < CODES_LIMIT)
            print_code(link);
        report_say("To admit a device, open on it: %s", link);
    }
}
