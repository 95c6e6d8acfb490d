#include "look/foreign/isf_uniforms.h"

#include "look/foreign/dialect.h"
#include "look/pass.h"

#include <string.h>

enum { ADDRESS_LENGTH = 44, POINT_PIXELS = 4096 };

static const IsfInput *input_at(const IsfUniforms *uniforms, unsigned index)
{
    return &g_array_index(uniforms->header->inputs, IsfInput, index);
}

static bool is_mentioned(const IsfUniforms *uniforms, const char *name)
{
    return strstr(uniforms->header->code, name) ||
           (uniforms->vertex && strstr(uniforms->vertex, name));
}

const char *isf_glsl_name(const IsfUniforms *uniforms, const char *name)
{
    g_autofree char *renamed = dialect_rename(name);
    return g_string_chunk_insert_const(uniforms->look->texts, renamed);
}

const char *isf_declare(IsfUniforms *uniforms, const char *type, const char *name)
{
    if (!g_hash_table_add(uniforms->declared, (char *)name))
        return NULL;
    name = isf_glsl_name(uniforms, name);
    g_string_append_printf(uniforms->declarations, "uniform %s %s;\n", type, name);
    if (strcmp(type, "sampler2D") == 0) // what older hosts declared, and some shaders still read
        g_string_append_printf(uniforms->declarations,
                               "#define _%s_imgSize IMG_SIZE(%s)\n#define _%s_flip false\n"
                               "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n",
                               name, name, name, name, name);
    return name;
}

static void supply(IsfUniforms *uniforms, const char *type, const char *name, Binding binding)
{
    binding.name = isf_declare(uniforms, type, name);
    if (binding.name)
        g_array_append_val(uniforms->bindings, binding);
}

static bool has_image(const IsfUniforms *uniforms, const char *name)
{
    for (unsigned i = 0; i < uniforms->header->inputs->len; i++) {
        if (input_at(uniforms, i)->type == ISF_IMAGE &&
            strcmp(input_at(uniforms, i)->name, name) == 0)
            return true;
    }
    return false;
}

// A filter whose image has another name than the usual one takes the picture in the first it reads.
static void find_kind(IsfUniforms *uniforms)
{
    if (has_image(uniforms, "startImage") && has_image(uniforms, "endImage")) {
        uniforms->pictures[0] = "startImage";
        uniforms->pictures[1] = "endImage";
    } else if (has_image(uniforms, "inputImage")) {
        uniforms->pictures[0] = "inputImage";
    }
    for (unsigned i = 0; !uniforms->pictures[0] && i < uniforms->header->inputs->len; i++) {
        const IsfInput *input = input_at(uniforms, i);
        if (input->type == ISF_IMAGE && is_mentioned(uniforms, input->name))
            uniforms->pictures[0] = isf_glsl_name(uniforms, input->name);
    }
    uniforms->look->kind = uniforms->pictures[1]   ? KIND_TRANSITION
                           : uniforms->pictures[0] ? KIND_EFFECT
                                                   : KIND_LOOK;
    for (int i = 0; i < 2 && uniforms->pictures[i]; i++)
        supply(uniforms, "sampler2D", uniforms->pictures[i],
               (Binding){.origin = FROM_PICTURE, .index = i});
    if (uniforms->look->kind == KIND_TRANSITION)
        supply(uniforms, "float", "progress", *engine_binding("progress"));
}

// Addresses ignore case, and some are the engine's.
static char *address_for(const Look *look, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, (gssize)strnlen(name, ADDRESS_LENGTH));
    char *address = g_strconcat("/", lower, NULL);
    for (int n = 2;
         look_name_is_taken(address + 1, true) || look_find_param(look, address + 1) >= 0; n++) {
        g_free(address);
        address = g_strdup_printf("/%s_%d", lower, n);
    }
    return address;
}

// With no range given, some points run to 1 and others are in pixels. Only the code tells which.
static bool is_in_pixels(const IsfUniforms *uniforms, const IsfInput *input)
{
    if (input->spec.type != PARAM_VEC2 || input->has_range)
        return false;
    g_autofree char *divided = g_strdup_printf("\\b%s(\\.\\w+)? ?/ ?RENDERSIZE", input->name);
    return g_regex_match_simple(divided, uniforms->header->code, 0, 0) ||
           (uniforms->vertex && g_regex_match_simple(divided, uniforms->vertex, 0, 0));
}

// The performer gives a share of the picture, which is right at any size, and the code gets pixels.
static void bind_as_pixels(IsfUniforms *uniforms, const char *name, Binding binding)
{
    g_autofree char *share = g_strconcat("isf_share_", name, NULL);
    supply(uniforms, "vec2", g_string_chunk_insert(uniforms->look->texts, share), binding);
    g_hash_table_add(uniforms->declared, (char *)name);
    g_string_append_printf(uniforms->declarations, "vec2 %s = %s * RENDERSIZE;\n",
                           isf_glsl_name(uniforms, name), share);
}

static void add_value(IsfUniforms *uniforms, const IsfInput *input)
{
    Look *look = uniforms->look;
    ParamSpec spec = input->spec;
    bool in_pixels = is_in_pixels(uniforms, input);
    bool is_share = in_pixels && MAX(spec.initial.number[0], spec.initial.number[1]) <= 1;
    if (in_pixels && !is_share)
        spec.max = MAX(spec.max, POINT_PIXELS);
    g_autofree char *address = address_for(look, input->name);
    Param *param = param_new(address, &spec, NULL);
    if (input->labels) {
        param_set_choices(param, g_ptr_array_ref(input->labels), spec.initial_text);
        g_hash_table_insert(look->menus, param, g_array_ref(input->numbers));
    }
    g_ptr_array_add(look->params, param);

    ParamType type = spec.type == PARAM_TRIGGER  ? PARAM_BOOL
                     : spec.type == PARAM_CHOICE ? PARAM_INT
                     : spec.type == PARAM_COLOR  ? PARAM_VEC4
                                                 : spec.type;
    Binding binding = {.origin = spec.type == PARAM_TRIGGER ? FROM_EVENT : FROM_PARAM,
                       .index = (int)look->params->len - 1,
                       .count = param_type_count(type),
                       .is_integer = type <= PARAM_INT};
    if (is_share)
        bind_as_pixels(uniforms, input->name, binding);
    else
        supply(uniforms, param_type_name(type), input->name, binding);
}

static void add_image(IsfUniforms *uniforms, const char *name, Image image)
{
    GArray *images = uniforms->look->images;
    supply(uniforms, "sampler2D", name, (Binding){.origin = FROM_IMAGE, .index = (int)images->len});
    g_array_append_val(images, image);
}

// Any image but the picture shows the word, which makes a fine mask or map.
static void add_word(IsfUniforms *uniforms, const char *name)
{
    Binding binding = {.origin = is_mentioned(uniforms, name) ? FROM_PASS : FROM_NOTHING};
    if (binding.origin == FROM_PASS && uniforms->look->passes->len == 0)
        pass_add_word(uniforms->look);
    supply(uniforms, "sampler2D", name, binding);
}

static void add_inputs(IsfUniforms *uniforms)
{
    for (unsigned i = 0; i < uniforms->header->inputs->len; i++) {
        const IsfInput *input = input_at(uniforms, i);
        SoundView view = input->type == ISF_WAVE ? SOUND_WAVE : SOUND_SPECTRUM;
        if (g_hash_table_contains(uniforms->declared, input->name))
            continue;
        if (input->type == ISF_VALUE)
            add_value(uniforms, input);
        else if (input->type == ISF_IMAGE)
            add_word(uniforms, input->name);
        else
            add_image(uniforms, input->name, (Image){.view = view, .columns = input->columns});
    }
}

static bool add_imports(IsfUniforms *uniforms, LookFiles *files, GError **error)
{
    const IsfHeader *header = uniforms->header;
    for (unsigned i = 0; i < header->imports->len; i++) {
        const IsfImport *import = &g_array_index(header->imports, IsfImport, i);
        g_autofree char *place =
            g_strdup_printf("%s:%d", header->path, isf_header_line(header, import->path));
        g_autofree char *path = look_files_find(files, header->path, import->path, error);
        GBytes *file = path ? look_files_read_image(files, path, error) : NULL;
        if (!file) {
            g_prefix_error(error, "%s: ", place);
            return false;
        }
        add_image(uniforms, import->name,
                  (Image){.place = g_strdup_printf("%s: %s", place, import->path), .file = file});
    }
    return true;
}

// A shader that builds its picture up often seeds it while TIME is small, so its time starts with
// it. Any other is a function of the show's time, and renders the same from any start.
static void add_standard(IsfUniforms *uniforms)
{
    const GArray *passes = uniforms->header->passes;
    bool has_history = false;
    for (unsigned i = 0; i < passes->len; i++)
        has_history |= g_array_index(passes, IsfPass, i).is_persistent;
    supply(uniforms, "float", "TIME", has_history ? AGE_BINDING : *engine_binding("time"));
    supply(uniforms, "float", "TIMEDELTA", *engine_binding("delta_time"));
    supply(uniforms, "int", "FRAMEINDEX", *engine_binding("frame_index"));
    supply(uniforms, "vec2", "RENDERSIZE", *engine_binding("resolution"));
}

bool isf_uniforms_gather(IsfUniforms *uniforms, LookFiles *files, GError **error)
{
    uniforms->bindings = g_array_new(false, false, sizeof(Binding));
    uniforms->declarations = g_string_new(NULL);
    uniforms->declared = g_hash_table_new(g_str_hash, g_str_equal);
    add_standard(uniforms);
    find_kind(uniforms);
    if (!add_imports(uniforms, files, error))
        return false;
    add_inputs(uniforms);
    return true;
}

void isf_uniforms_clear(IsfUniforms *uniforms)
{
    g_array_unref(uniforms->bindings);
    g_string_free(uniforms->declarations, true);
    g_hash_table_unref(uniforms->declared);
}
