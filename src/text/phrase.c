#include "text/phrase.h"

#include <hb.h>
#include <string.h>

static char *with_case(const char *text, LetterCase letter_case)
{
    if (letter_case == CASE_UPPER)
        return g_utf8_strup(text, -1);
    if (letter_case == CASE_LOWER)
        return g_utf8_strdown(text, -1);
    return g_strdup(text);
}

static bool is_newline(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return c == '\n' || type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

// Tabs and other controls have no picture, so they become spaces.
static char *with_plain_spacing(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(plain, is_newline(c) ? '\n' : g_unichar_iscntrl(c) ? ' ' : c);
    }
    return g_strstrip(g_string_free(plain, false));
}

Phrase phrase_new(const char *text, LetterCase letter_case)
{
    g_autofree char *plain = with_plain_spacing(text);
    g_autofree char *composed = g_utf8_normalize(plain, -1, G_NORMALIZE_NFC);
    g_autofree char *cased = with_case(composed, letter_case);

    // A change of case can take a letter apart again.
    Phrase phrase = {.text = g_utf8_normalize(cased, -1, G_NORMALIZE_NFC)};
    phrase.length = (int)g_utf8_strlen(phrase.text, -1);
    phrase.chars = g_utf8_to_ucs4_fast(phrase.text, -1, NULL);
    phrase.attrs = g_new0(PangoLogAttr, phrase.length + 1);
    pango_get_log_attrs(phrase.text, (int)strlen(phrase.text), -1, pango_language_get_default(),
                        phrase.attrs, phrase.length + 1);
    return phrase;
}

void phrase_clear(Phrase *phrase)
{
    g_free(phrase->text);
    g_free(phrase->chars);
    g_free(phrase->attrs);
}

int phrase_letter_start(const Phrase *phrase, int position)
{
    while (position > 0 && !phrase->attrs[position].is_cursor_position)
        position--;
    return position;
}

static bool is_written_without_spaces(gunichar c)
{
    GUnicodeScript script = g_unichar_get_script(c);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
           script == G_UNICODE_SCRIPT_KATAKANA;
}

static bool is_emoji(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_OTHER_SYMBOL && g_unichar_iswide(c);
}

// Unicode would also break "Jay-Z", "AC/DC" and Korean words.
bool phrase_can_wrap(const Phrase *phrase, int position)
{
    if (position == 0 || !phrase->attrs[position].is_line_break)
        return false;
    gunichar before = phrase->chars[phrase_letter_start(phrase, position - 1)];
    gunichar after = phrase->chars[position];
    return g_unichar_isspace(before) || is_written_without_spaces(before) ||
           is_written_without_spaces(after) || (is_emoji(before) && is_emoji(after));
}

// The first letter decides.
PangoDirection phrase_direction(const Phrase *phrase, int position)
{
    while (position > 0 && phrase->chars[position - 1] != '\n')
        position--;
    const gunichar *c = &phrase->chars[position];
    while (*c && *c != '\n' && !g_unichar_isalpha(*c))
        c++;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), *c);
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? PANGO_DIRECTION_RTL
                                                                          : PANGO_DIRECTION_LTR;
}
