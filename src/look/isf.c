#include "look/isf.h"

#include "look/dialect.h"
#include "look/expression.h"
#include "look/isf_header.h"
#include "look/pass.h"

#include <string.h>

enum { ADDRESS_LENGTH = 44, POINT_PIXELS = 4096 };

typedef struct {
    Look *look;
    const IsfHeader *header;
    char *vertex, *vertex_path; // or NULL
    const char *pictures[2];
    GArray *bindings;      // that all its passes have
    GString *declarations; // the same
    GHashTable *declared;  // the author's names
} Reading;

static const struct {
    const char *name, *supplied;
} SUPPLIED[] = {
    {"RENDERSIZE", "resolution"}, {"TIMEDELTA", "delta_time"}, {"FRAMEINDEX", "frame_index"}};

static const IsfInput *input_at(const Reading *reading, unsigned index)
{
    return &g_array_index(reading->header->inputs, IsfInput, index);
}

static const IsfPass *pass_at(const Reading *reading, int index)
{
    return &g_array_index(reading->header->passes, IsfPass, index);
}

static bool is_mentioned(const Reading *reading, const char *name)
{
    return strstr(reading->header->code, name) ||
           (reading->vertex && strstr(reading->vertex, name));
}

static const char *glsl_name(const Reading *reading, const char *name)
{
    g_autofree char *renamed = dialect_rename(name);
    return g_string_chunk_insert_const(reading->look->texts, renamed);
}

// Returns the name in GLSL, or NULL if it has been declared already: the first counts.
static const char *declare(Reading *reading, const char *type, const char *name)
{
    if (!g_hash_table_add(reading->declared, (char *)name))
        return NULL;
    name = glsl_name(reading, name);
    g_string_append_printf(reading->declarations, "uniform %s %s;\n", type, name);
    if (strcmp(type, "sampler2D") == 0) // what older hosts declared, and some shaders still read
        g_string_append_printf(reading->declarations,
                               "#define _%s_imgSize IMG_SIZE(%s)\n#define _%s_flip false\n"
                               "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n",
                               name, name, name, name, name);
    return name;
}

static void bind(Reading *reading, const char *type, const char *name, Binding binding)
{
    binding.name = declare(reading, type, name);
    if (binding.name)
        g_array_append_val(reading->bindings, binding);
}

static bool has_image(const Reading *reading, const char *name)
{
    for (unsigned i = 0; i < reading->header->inputs->len; i++) {
        if (input_at(reading, i)->type == ISF_IMAGE &&
            strcmp(input_at(reading, i)->name, name) == 0)
            return true;
    }
    return false;
}

// A filter whose image has another name than the usual one takes the picture in the first it reads.
static void find_kind(Reading *reading)
{
    if (has_image(reading, "startImage") && has_image(reading, "endImage")) {
        reading->pictures[0] = "startImage";
        reading->pictures[1] = "endImage";
    } else if (has_image(reading, "inputImage")) {
        reading->pictures[0] = "inputImage";
    }
    for (unsigned i = 0; !reading->pictures[0] && i < reading->header->inputs->len; i++) {
        const IsfInput *input = input_at(reading, i);
        if (input->type == ISF_IMAGE && is_mentioned(reading, input->name))
            reading->pictures[0] = glsl_name(reading, input->name);
    }
    reading->look->kind = reading->pictures[1]   ? KIND_TRANSITION
                          : reading->pictures[0] ? KIND_EFFECT
                                                 : KIND_LOOK;
    for (int i = 0; i < 2 && reading->pictures[i]; i++)
        bind(reading, "sampler2D", reading->pictures[i],
             (Binding){.origin = FROM_PICTURE, .index = i});
    if (reading->look->kind == KIND_TRANSITION)
        bind(reading, "float", "progress", *engine_binding("progress"));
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
static bool is_in_pixels(const Reading *reading, const IsfInput *input)
{
    if (input->spec.type != PARAM_VEC2 || input->has_range)
        return false;
    g_autofree char *divided = g_strdup_printf("\\b%s(\\.\\w+)? ?/ ?RENDERSIZE", input->name);
    return g_regex_match_simple(divided, reading->header->code, 0, 0) ||
           (reading->vertex && g_regex_match_simple(divided, reading->vertex, 0, 0));
}

// The performer gives a share of the picture, which is right at any size, and the code gets pixels.
static void bind_as_pixels(Reading *reading, const char *name, Binding binding)
{
    g_autofree char *share = g_strconcat("isf_share_", name, NULL);
    bind(reading, "vec2", g_string_chunk_insert(reading->look->texts, share), binding);
    g_hash_table_add(reading->declared, (char *)name);
    g_string_append_printf(reading->declarations, "vec2 %s = %s * RENDERSIZE;\n",
                           glsl_name(reading, name), share);
}

static void add_value(Reading *reading, const IsfInput *input)
{
    Look *look = reading->look;
    ParamSpec spec = input->spec;
    bool in_pixels = is_in_pixels(reading, input);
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
        bind_as_pixels(reading, input->name, binding);
    else
        bind(reading, param_type_name(type), input->name, binding);
}

static void add_image(Reading *reading, const char *name, Image image)
{
    GArray *images = reading->look->images;
    bind(reading, "sampler2D", name, (Binding){.origin = FROM_IMAGE, .index = (int)images->len});
    g_array_append_val(images, image);
}

// Any image but the picture shows the word, which makes a fine mask or map.
static void add_word(Reading *reading, const char *name)
{
    Binding binding = {.origin = is_mentioned(reading, name) ? FROM_PASS : FROM_NOTHING};
    if (binding.origin == FROM_PASS && reading->look->passes->len == 0)
        pass_add_word(reading->look);
    bind(reading, "sampler2D", name, binding);
}

static void add_inputs(Reading *reading)
{
    for (unsigned i = 0; i < reading->header->inputs->len; i++) {
        const IsfInput *input = input_at(reading, i);
        SoundView view = input->type == ISF_WAVE ? SOUND_WAVE : SOUND_SPECTRUM;
        if (g_hash_table_contains(reading->declared, input->name))
            continue;
        if (input->type == ISF_VALUE)
            add_value(reading, input);
        else if (input->type == ISF_IMAGE)
            add_word(reading, input->name);
        else
            add_image(reading, input->name, (Image){.view = view, .columns = input->columns});
    }
}

static bool add_imports(Reading *reading, LookFiles *files, GError **error)
{
    const IsfHeader *header = reading->header;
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
        add_image(reading, import->name,
                  (Image){.place = g_strdup_printf("%s: %s", place, import->path), .file = file});
    }
    return true;
}

// What a buffer holds when pass `reader` starts: the last drawing of it in this frame, or else, if
// it is persistent, in the frame before. `first` is the look's index of the author's first pass.
static Binding bind_buffer(const Reading *reading, const char *target, int reader, int first)
{
    Binding binding = {.name = glsl_name(reading, target), .origin = FROM_NOTHING};
    for (int i = 0; i < (int)reading->header->passes->len; i++) {
        const IsfPass *pass = pass_at(reading, i);
        if (g_strcmp0(pass->target, target) != 0)
            continue;
        if (i < reader || (pass->is_persistent && binding.origin != FROM_PASS)) {
            binding.origin = i < reader ? FROM_PASS : FROM_HISTORY;
            binding.index = first + i;
        }
    }
    return binding;
}

static bool check_sides(const Reading *reading, const Pass *pass, GError **error)
{
    SizeNames names = {reading->look, pass, {1, 1}, NULL};
    for (int i = 0; i < 2; i++) {
        double side = 0;
        g_autoptr(GError) cause = NULL;
        if (pass->sides[i] &&
            !expression_evaluate(pass->sides[i], pass_read_size_name, &names, &side, &cause))
            return isf_fail(reading->header, pass->sides[i], error, "the %s of %s: %s",
                            i == 0 ? "WIDTH" : "HEIGHT", pass->name, cause->message);
    }
    return true;
}

// One that builds its picture up often seeds it while TIME is small, so its time starts with it.
// Any other is a function of the show's time, and renders the same from any start.
static void bind_time(Reading *reading)
{
    Binding time = *engine_binding("time");
    time.name = "TIME";
    for (int i = 0; i < (int)reading->header->passes->len; i++)
        time = pass_at(reading, i)->is_persistent ? AGE_BINDING : time;
    g_hash_table_add(reading->declared, "TIME");
    g_array_append_val(reading->bindings, time);
}

// Each is compiled with its index as a constant, so that it pays for no other's code.
static Pass *add_pass(Reading *reading, int index)
{
    const IsfPass *given = pass_at(reading, index);
    Pass *pass = pass_add_foreign(reading->look, given->target ? given->target : "picture",
                                  reading->header->text);
    pass->format = given->is_float ? FORMAT_RGBA32F : FORMAT_RGBA8;
    pass->is_persistent = given->is_persistent;
    for (int i = 0; i < 2; i++) {
        pass->sides[i] = g_strdup(given->sides[i]);
        pass->source->pictures[i] = reading->pictures[i];
    }
    pass->source->declarations =
        g_strdup_printf("%sconst int PASSINDEX = %d;\n", reading->declarations->str, index);
    if (reading->vertex) {
        pass->source->vertex_path = g_strdup(reading->vertex_path);
        pass->source->leaves_gaps |= strstr(reading->vertex, "gl_Position") != NULL;
        g_string_append(pass->source->vertex, reading->vertex);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SUPPLIED); i++)
        pass_bind_input(pass, SUPPLIED[i].name, SUPPLIED[i].supplied);
    g_array_append_vals(pass->bindings, reading->bindings->data, reading->bindings->len);
    return pass;
}

static bool add_passes(Reading *reading, GError **error)
{
    int count = (int)reading->header->passes->len;
    int first = (int)reading->look->passes->len;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        const char *target = pass_at(reading, i)->target;
        if (target && declare(reading, "sampler2D", target))
            g_ptr_array_add(targets, (char *)target);
    }
    for (int i = 0; i < count; i++) {
        Pass *pass = add_pass(reading, i);
        for (unsigned n = 0; n < targets->len; n++) {
            Binding buffer = bind_buffer(reading, targets->pdata[n], i, first);
            g_array_append_val(pass->bindings, buffer);
        }
        if (!check_sides(reading, pass, error))
            return false;
    }
    const IsfPass *last = pass_at(reading, count - 1);
    passes_finish(reading->look, last->is_persistent || last->sides[0] || last->sides[1],
                  FINISH_PREMULTIPLY);
    return true;
}

bool isf_read(Look *look, LookFiles *files, GError **error)
{
    g_autofree char *text = look_files_read_loosely(files, look->path, error);
    g_autoptr(IsfHeader) header = text ? isf_header_parse(text, look->path, error) : NULL;
    if (!header)
        return false;
    g_autofree char *vertex_path = look_files_sibling(files, look->path, ".vs");
    g_autofree char *vertex =
        vertex_path ? look_files_read_loosely(files, vertex_path, error) : NULL;
    if (vertex_path && !vertex)
        return false;

    g_autoptr(GArray) bindings = g_array_new(false, false, sizeof(Binding));
    g_autoptr(GString) declarations = g_string_new(NULL);
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {look, header, vertex, vertex_path, {NULL}, bindings, declarations, declared};
    look->dialect = DIALECT_ISF;
    for (size_t i = 0; i < G_N_ELEMENTS(SUPPLIED); i++)
        g_hash_table_add(declared, (char *)SUPPLIED[i].name);
    bind_time(&reading);
    find_kind(&reading);
    if (!add_imports(&reading, files, error))
        return false;
    add_inputs(&reading);
    return add_passes(&reading, error);
}
