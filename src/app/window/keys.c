#include "app/window/keys.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum { FIRE, TOGGLE, IN_LOOK, SAVE, TYPE, QUIT } KeyAction;

static const struct {
    int key;
    bool with_control;
    KeyAction action;
    const char *address, *label, *help;
} KEYS[] = {
    {GLFW_KEY_RIGHT, false, FIRE, "/word/next", "Right", "next word"},
    {GLFW_KEY_LEFT, false, FIRE, "/word/prev", "Left", "previous word"},
    {GLFW_KEY_ENTER, false, TYPE, NULL, "Enter",
     "type a word, unseen: Enter shows it, Esc keeps it cued"},
    {GLFW_KEY_G, false, FIRE, "/word/go", "G", "show the cued word"},
    {GLFW_KEY_C, false, TOGGLE, "/cycle/on", "C", "cycle on or off"},
    {GLFW_KEY_SPACE, false, FIRE, "/disperse", "Space", "disperse"},
    {GLFW_KEY_L, false, FIRE, "/look/next", "L", "next look"},
    {GLFW_KEY_P, false, IN_LOOK, "/palette/next", "P", "next palette"},
    {GLFW_KEY_DOWN, false, FIRE, "/patch/next", "Down", "next patch"},
    {GLFW_KEY_UP, false, FIRE, "/patch/prev", "Up", "previous patch"},
    {GLFW_KEY_S, true, SAVE, "/patch/save", "Ctrl+S", "save the patch"},
    {GLFW_KEY_Z, true, FIRE, "/patch/undo", "Ctrl+Z", "undo the last patch load"},
    {GLFW_KEY_T, false, FIRE, "/tempo/tap", "T", "tap the tempo"},
    {GLFW_KEY_R, false, FIRE, "/tempo/resync", "R", "resync: now is beat 0"},
    {GLFW_KEY_B, false, TOGGLE, "/master/blackout", "B", "blackout"},
    {GLFW_KEY_F, false, TOGGLE, "/output/fullscreen", "F", "fullscreen"},
    {GLFW_KEY_O, true, TOGGLE, "/output/overlay", "Ctrl+O", "show errors in the picture"},
    {GLFW_KEY_Q, true, QUIT, NULL, "Ctrl+Q", "quit"},
};

char *keys_help(void)
{
    GString *help = g_string_new("Keys:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        g_string_append_printf(help, "  %-8s%s\n", KEYS[i].label, KEYS[i].help);
    return g_string_free(help, false);
}

void keys_clear(Keys *keys)
{
    if (keys->typed)
        g_string_free(g_steal_pointer(&keys->typed), true);
}

static void cue_typed(Keys *keys)
{
    gig_send(keys->gig, command_new_text("/word/cue", keys->typed->str));
}

void keys_type(Keys *keys, gunichar letter)
{
    if (keys->typed && g_utf8_strlen(keys->typed->str, -1) < WORD_LIMIT) {
        g_string_append_unichar(keys->typed, letter);
        cue_typed(keys);
    }
}

static void press_while_typing(Keys *keys, int key, bool is_repeat)
{
    GString *typed = keys->typed;
    if (key == GLFW_KEY_BACKSPACE && typed->len > 0) {
        g_string_truncate(typed, g_utf8_prev_char(typed->str + typed->len) - typed->str);
        cue_typed(keys);
    } else if (!is_repeat && (key == GLFW_KEY_ENTER || key == GLFW_KEY_ESCAPE)) {
        if (key == GLFW_KEY_ENTER && typed->len > 0)
            gig_send(keys->gig, command_new("/word/go"));
        keys_clear(keys);
    }
}

static void perform(Keys *keys, KeyAction action, const char *address)
{
    Gig *gig = keys->gig;
    g_autofree char *look = session_text(gig->session, "/look");
    g_autofree char *in_look = g_strconcat("/", look, address, NULL);
    switch (action) {
    case FIRE:
    case IN_LOOK:
        gig_send(gig, command_new(action == FIRE ? address : in_look));
        break;
    case TOGGLE:
        gig_send(gig, command_new_number(address, session_number(gig->session, address) == 0));
        break;
    case SAVE:
        gig_send(gig, command_new_text(address, ""));
        break;
    case TYPE:
        keys->typed = g_string_new(NULL);
        break;
    case QUIT:
        gig->is_over = true;
        break;
    }
}

void keys_press(Keys *keys, int key, const char *name, int modifiers, bool is_repeat)
{
    // GLFW's codes are places on a US keyboard; the help speaks of letters.
    if (name && g_ascii_isalpha(name[0]) && !name[1])
        key = GLFW_KEY_A + g_ascii_tolower(name[0]) - 'a';
    if (key == GLFW_KEY_KP_ENTER)
        key = GLFW_KEY_ENTER;
    bool with_control =
        modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) && !(modifiers & GLFW_MOD_ALT);
    if (keys->typed && !with_control) {
        press_while_typing(keys, key, is_repeat);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS) && !is_repeat; i++) {
        if (KEYS[i].key == key && KEYS[i].with_control == with_control)
            perform(keys, KEYS[i].action, KEYS[i].address);
    }
}
