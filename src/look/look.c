#include "look/look.h"

#include "base/path.h"
#include "look/foreign/isf.h"
#include "look/foreign/shadertoy.h"
#include "look/manifest.h"
#include "look/pass.h"
#include "look/passes.h"
#include "param/registry.h"

#include <string.h>

// clang-format off
static const ParamSpec STANDARD[] = {
    [LOOK_FONT] = {"/face/font", PARAM_TEXT, PARAM_SAVED | PARAM_MAY_BE_PATH,
        .initial_text = "Inter ExtraBold",
        .help = "The look's own font, a family and style"},
    [LOOK_SIZE] = {"/face/size", PARAM_FLOAT, PARAM_SAVED, 0.05, 1, INITIAL(0.42),
        .help = "Size of the letters, in picture heights"},
    [LOOK_FIT] = {"/face/fit", PARAM_FLOAT, PARAM_SAVED, 0.1, 1, INITIAL(0.78),
        .help = "Share of the width that a word may fill before it shrinks"},
    [LOOK_BASELINE] = {"/face/baseline", PARAM_FLOAT, PARAM_SAVED, 0, 1, INITIAL(0.626),
        .help = "Where the letters stand, from the top"},
    [LOOK_TRACKING] = {"/face/tracking", PARAM_FLOAT, PARAM_SAVED, -0.1, 0.5, INITIAL(0.02),
        .help = "Space between letters, in ems"},
    [LOOK_HOLD_MS] = {"/hold_ms", PARAM_FLOAT, PARAM_SAVED, 0, 20000, INITIAL(1150),
        .help = "How long the cycle rests on a word, in milliseconds"},
    [LOOK_HOLD_SCALE] = {"/hold_scale", PARAM_FLOATS, PARAM_SAVED, 0.1, 8, INITIAL(1),
        .help = "Multiplies the hold of each word in turn"},
    [LOOK_DISPERSE_IN] = {"/disperse_in_sec", PARAM_FLOAT, PARAM_SAVED, 0.02, 4, INITIAL(0.24),
        .help = "Seconds for a disperse to reach its peak"},
    [LOOK_DISPERSE_OUT] = {"/disperse_out_sec", PARAM_FLOAT, PARAM_SAVED, 0.02, 4, INITIAL(0.32),
        .help = "Seconds for a disperse to settle"},
};

static const ParamSpec BLEND_SEC[] = {
    [TRANSITION_DISPERSE] = {"/swap_sec", PARAM_FLOAT, PARAM_SAVED, 0.01, 2, INITIAL(0.2),
        .help = "Seconds, round the peak, in which word and palette change"},
    [TRANSITION_DISSOLVE] = {"/morph_sec", PARAM_FLOAT, PARAM_SAVED, 0.05, 8, INITIAL(0.8),
        .help = "Seconds to dissolve into the next word"},
};
// clang-format on

const char *look_kind_name(LookKind kind)
{
    static const char *const NAMES[LOOK_KINDS] = {"look", "effect", "transition"};
    return NAMES[kind];
}

int look_find_param(const Look *look, const char *name)
{
    for (unsigned i = 0; i < look->params->len; i++) {
        if (g_ascii_strcasecmp(look_param(look, (int)i)->spec.address + 1, name) == 0)
            return (int)i;
    }
    return -1;
}

bool look_name_is_taken(const char *name, bool in_slot)
{
    static const char *const OF_LOOKS[] = {"face", "palette", "palettes", "palette_cycle", NULL};
    static const char *const OF_SLOTS[] = {"shader", "mix", "bypass", NULL};
    return g_strv_contains(OF_LOOKS, name) || (in_slot && g_strv_contains(OF_SLOTS, name));
}

float look_menu_number(const Look *look, int index, const Param *param)
{
    const GArray *numbers = g_hash_table_lookup(look->menus, look_param(look, index));
    return numbers ? g_array_index(numbers, float, param_choice(param)) : 0;
}

ParamNumbers look_default_numbers(const Look *look, int index)
{
    const Param *param = look_param(look, index);
    ParamNumbers numbers = {0};
    for (int n = 0; n < 4; n++)
        numbers.value[n] = (float)param->value.number[n];
    if (param->spec.type == PARAM_CHOICE)
        numbers.value[0] = look_menu_number(look, index, param);
    return numbers;
}

int look_find_field(const Look *look, int param)
{
    for (unsigned i = 0; i < look->fields->len; i++) {
        if (g_array_index(look->fields, int, i) == param)
            return (int)i;
    }
    return -1;
}

void look_add_standard_params(Look *look)
{
    for (int i = 0; i < LOOK_STANDARD_PARAMS; i++) {
        const ParamSpec *spec = i == LOOK_BLEND_SEC ? &BLEND_SEC[look->transition] : &STANDARD[i];
        g_ptr_array_add(look->params, param_new(spec->address, spec, NULL));
    }
}

static bool read_lone_file(Look *look, LookFiles *files, GError **error)
{
    look_add_standard_params(look);
    if (shadertoy_recognise(look->path))
        return shadertoy_read(look, files, error);
    if (path_has_suffix(look->path, ".fs"))
        return isf_read(look, files, error);
    return passes_read_shader(look, files, look->path, error);
}

static void image_clear(void *image)
{
    g_free(((Image *)image)->place);
    g_bytes_unref(((Image *)image)->file);
}

static Look *look_new(const char *path)
{
    Look *look = g_new0(Look, 1);
    g_atomic_ref_count_init(&look->references);
    look->name = look_files_name(path);
    look->path = g_strdup(path);
    look->params = g_ptr_array_new_with_free_func((GDestroyNotify)param_free);
    look->rates = g_array_new(false, false, sizeof(int));
    look->words = names_new();
    g_ptr_array_add(look->words, g_strdup("hello"));
    look->passes = g_ptr_array_new_with_free_func((GDestroyNotify)pass_free);
    look->images = g_array_new(false, false, sizeof(Image));
    g_array_set_clear_func(look->images, image_clear);
    look->menus = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    look->texts = g_string_chunk_new(256);
    look->fields = g_array_new(false, false, sizeof(int));
    look->palette_names = names_new();
    look->palette_cycle = names_new();
    look->palettes = g_array_new(false, false, sizeof(Value));
    return look;
}

Look *look_load(const char *path, const char *const *roots, Watch *watch, GError **error)
{
    g_autoptr(Look) look = look_new(path);
    if (!address_check_name(look->name, error)) {
        g_prefix_error(error, "%s:1: ", path);
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    LookFiles files = {.roots = roots, .watch = watch, .digest = digest};
    if (!(g_str_has_suffix(path, ".json") ? manifest_read : read_lone_file)(look, &files, error))
        return NULL;
    look->digest = g_strdup(g_checksum_get_string(digest));
    return g_steal_pointer(&look);
}

Look *look_ref(Look *look)
{
    g_atomic_ref_count_inc(&look->references);
    return look;
}

void look_unref(Look *look)
{
    if (!g_atomic_ref_count_dec(&look->references))
        return;
    g_free(look->name);
    g_free(look->path);
    g_free(look->digest);
    g_ptr_array_unref(look->params);
    g_array_unref(look->rates);
    g_ptr_array_unref(look->words);
    g_ptr_array_unref(look->passes);
    g_array_unref(look->images);
    g_hash_table_unref(look->menus);
    g_string_chunk_free(look->texts);
    g_array_unref(look->fields);
    g_ptr_array_unref(look->palette_names);
    g_ptr_array_unref(look->palette_cycle);
    g_array_unref(look->palettes);
    g_free(look);
}

bool look_is_abandoned(Look *look)
{
    return g_atomic_ref_count_compare(&look->references, 1);
}
