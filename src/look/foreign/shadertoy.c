#include "look/foreign/shadertoy.h"

#include "base/file.h"
#include "look/foreign/tokens.h"
#include "look/pass.h"

#include <string.h>

static const struct {
    const char *entry, *tab;
} OTHER_TABS[] = {{"mainSound", "Sound"}, {"mainCubemap", "Cubemap"}, {"mainVR", "VR"}};

static const struct {
    const char *name, *supplied;
} INPUTS[] = {
    {"iTime", "time"},          {"iTimeDelta", "delta_time"},
    {"iFrame", "frame_index"},  {"toy_resolution", "resolution"},
    {"toy_pointer", "pointer"}, {"toy_pointer_on", "pointer_on"},
};

static const char *const CHANNELS[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};

bool shadertoy_recognise(const char *path)
{
    g_autofree char *text = file_read_loose_text(path, LOOK_FILE_LIMIT, NULL);
    bool may_be = text && strstr(text, "mainImage");
    for (size_t i = 0; text && i < G_N_ELEMENTS(OTHER_TABS); i++)
        may_be |= strstr(text, OTHER_TABS[i].entry) != NULL;
    if (!may_be)
        return false;
    g_auto(Tokens) tokens = tokens_split(text);
    return tokens_find_line(&tokens, "main") == 0;
}

static bool check_tab(const Tokens *tokens, const char *path, GError **error)
{
    if (tokens_find_line(tokens, "mainImage"))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_TABS); i++) {
        int line = tokens_find_line(tokens, OTHER_TABS[i].entry);
        if (line)
            return error_set(error, "%s:%d: %s is Shadertoy's %s tab; only mainImage can run here",
                             path, line, OTHER_TABS[i].entry, OTHER_TABS[i].tab);
    }
    return error_set(error, "%s:1: there is no mainImage() or main()", path);
}

// Only the compiler knows whether a channel is really read, so it is left to refuse it.
static Binding lacking_channel(Look *look, const char *name, int line)
{
    g_autofree char *refusal =
        g_strdup_printf("%s:%d: this shader needs %s, a Shadertoy buffer, texture or sound that is "
                        "not in the file; only iChannel0 is supplied, with the word",
                        look->path, MAX(line, 1), name);
    return (Binding){name, FROM_NOTHING, .refusal = g_string_chunk_insert(look->texts, refusal)};
}

bool shadertoy_read(Look *look, LookFiles *files, GError **error)
{
    g_autofree char *text = look_files_read_loosely(files, look->path, error);
    if (!text)
        return false;
    g_auto(Tokens) tokens = tokens_split(text);
    if (!check_tab(&tokens, look->path, error))
        return false;

    look->dialect = DIALECT_SHADERTOY;
    Binding word = {.name = CHANNELS[0], .origin = FROM_NOTHING};
    if (strstr(text, "iChannel"))
        word = (Binding){.name = CHANNELS[0], .origin = FROM_PASS, .index = pass_add_word(look)};
    Pass *pass = pass_add_foreign(look, "image", text);
    g_array_append_val(pass->bindings, word);
    for (size_t i = 1; i < G_N_ELEMENTS(CHANNELS); i++) {
        Binding other = lacking_channel(look, CHANNELS[i], tokens_find_line(&tokens, CHANNELS[i]));
        g_array_append_val(pass->bindings, other);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(INPUTS); i++)
        pass_bind_input(pass, INPUTS[i].name, INPUTS[i].supplied);
    passes_finish(look, false, FINISH_KEY);
    return true;
}

const char *shadertoy_hint(const char *message)
{
    static const struct {
        const char *sign, *hint;
    } HINTS[] = {
        {"(sampler2D, vec3", "; it needs a cubemap or a volume, and iChannel0 is the flat word"},
        {"textureCube", "; it needs a cubemap, and iChannel0 is the flat word"},
        {"samplerCube", "; it needs a cubemap, and iChannel0 is the flat word"},
        {"`mainImage' redefined", "; it needs Shadertoy's buffers, and only one pass can run here"},
        {"no function with name", "; if it has a Common tab, paste that above it"},
        {"undeclared", "; if it has a Common tab, paste that above it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(HINTS); i++) {
        if (strstr(message, HINTS[i].sign))
            return HINTS[i].hint;
    }
    return "";
}
