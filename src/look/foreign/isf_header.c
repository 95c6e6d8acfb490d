#include "look/foreign/isf_header.h"

#include "base/file.h"
#include "look/foreign/isf_input.h"

#include <math.h>
#include <string.h>

cJSON *isf_member(const cJSON *object, const char *key)
{
    cJSON *found = NULL;
    for (cJSON *node = cJSON_IsObject(object) ? object->child : NULL; node; node = node->next) {
        if (g_ascii_strcasecmp(node->string, key) == 0)
            found = node;
    }
    return found;
}

double isf_number(const cJSON *node)
{
    static const char *const TRUTHS[] = {"false", "true", "no", "yes"};
    double number = cJSON_IsBool(node) ? cJSON_IsTrue(node) : cJSON_GetNumberValue(node);
    const char *text = cJSON_GetStringValue(node);
    if (text) {
        char *end = NULL;
        number = g_ascii_strtod(text, &end);
        number = end > text ? number : NAN;
    }
    for (size_t i = 0; text && i < G_N_ELEMENTS(TRUTHS); i++)
        number = g_ascii_strcasecmp(text, TRUTHS[i]) == 0 ? (double)(i % 2) : number;
    return fabs(number) <= 1e30 ? number : NAN;
}

int isf_header_line(const IsfHeader *header, const char *string)
{
    g_autofree char *quoted = g_strdup_printf("\"%s\"", string);
    const char *found = g_strstr_len(header->text, header->code - header->text, quoted);
    return found ? file_line_at(header->text, found) : 1;
}

// The start of the first comment that holds an object, or NULL. `end` gets its closing sign.
static const char *find_comment(const char *text, const char **end)
{
    for (const char *open = strstr(text, "/*"); open && (*end = strstr(open + 2, "*/"));
         open = strstr(*end + 2, "/*")) {
        const char *start = open + 2 + strspn(open + 2, "* \t\n");
        if (*start == '{')
            return start;
    }
    return NULL;
}

// cJSON lets keys repeat and ignores what follows. Our own reader allows comments and trailing
// commas, and says where a fault is.
static cJSON *parse_json(const IsfHeader *header, const char *start, size_t length, GError **error)
{
    cJSON *root = cJSON_ParseWithLength(start, length);
    if (root)
        return root;
    g_autofree char *text = g_strndup(start, length);
    g_autoptr(Json) json = json_parse(text, header->path, file_line_at(header->text, start), error);
    return json ? cJSON_Duplicate(json->root, true) : NULL;
}

static const cJSON *first_in(const IsfHeader *header, const char *key)
{
    const cJSON *list = isf_member(header->root, key);
    return list ? list->child : NULL;
}

static bool check_name(const IsfHeader *header, const char *name, GError **error)
{
    return (*name && !g_ascii_isdigit(*name) && strlen(name) <= 256 &&
            !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")]) ||
           isf_fail(header, name, error, "\"%.60s\" cannot be a name in GLSL", name);
}

static bool read_inputs(IsfHeader *header, GError **error)
{
    for (const cJSON *node = first_in(header, "INPUTS"); node; node = node->next) {
        const char *name = cJSON_GetStringValue(isf_member(node, "NAME"));
        const char *type = cJSON_GetStringValue(isf_member(node, "TYPE"));
        IsfInput input = {.name = name};
        // An input that cannot be used is no fault until the code names it.
        if (!name || !type || !check_name(header, name, NULL))
            continue;
        if (header->inputs->len >= ISF_INPUT_LIMIT)
            return isf_fail(header, name, error, "a shader is limited to %d inputs",
                            ISF_INPUT_LIMIT);
        if (isf_input_read(&input, type, node))
            g_array_append_val(header->inputs, input);
        else if (strstr(header->code, name))
            return isf_fail(header, name, error, "%s has the type \"%.40s\", which is not in ISF 2",
                            name, type);
    }
    return true;
}

// An object with a key for each, or, in ISF 1, a list.
static bool read_imports(IsfHeader *header, GError **error)
{
    for (const cJSON *node = first_in(header, "IMPORTED"); node; node = node->next) {
        const char *name = cJSON_GetStringValue(isf_member(node, "NAME"));
        const cJSON *path = cJSON_IsString(node) ? node : isf_member(node, "PATH");
        IsfImport import = {name ? name : node->string, cJSON_GetStringValue(path)};
        if (!import.name || !strstr(header->code, import.name))
            continue;
        if (!check_name(header, import.name, error))
            return false;
        if (!import.path)
            return isf_fail(header, import.name, error, "%s %s", import.name,
                            cJSON_IsArray(path) ? "is a cube map, which is not in ISF 2"
                                                : "needs a \"PATH\"");
        if (header->imports->len >= ISF_IMPORT_LIMIT)
            return isf_fail(header, import.name, error, "a shader is limited to %d imported images",
                            ISF_IMPORT_LIMIT);
        g_array_append_val(header->imports, import);
    }
    return true;
}

static void describe_buffer(IsfPass *pass, const cJSON *node)
{
    pass->is_persistent |= isf_number(isf_member(node, "PERSISTENT")) > 0;
    pass->is_float |= isf_number(isf_member(node, "FLOAT")) > 0;
    for (int i = 0; i < 2; i++) {
        cJSON *side = isf_member(node, i == 0 ? "WIDTH" : "HEIGHT");
        if (cJSON_IsNumber(side) && !side->valuestring) // the tree keeps the digits, and frees them
            side->valuestring = cJSON_PrintUnformatted(side);
        if (side && side->valuestring && *side->valuestring)
            pass->sides[i] = side->valuestring;
    }
}

static const char *target_of(const cJSON *pass)
{
    const char *target = cJSON_GetStringValue(isf_member(pass, "TARGET"));
    return target && *target ? target : NULL;
}

// What any pass says of a buffer holds for all that draw it. ISF 1 lists persistent ones apart.
static void gather_buffer(const IsfHeader *header, IsfPass *pass)
{
    for (const cJSON *old = first_in(header, "PERSISTENT_BUFFERS"); old; old = old->next) {
        if (g_strcmp0(old->string ? old->string : old->valuestring, pass->target) == 0) {
            pass->is_persistent = true;
            describe_buffer(pass, old);
        }
    }
    for (const cJSON *node = first_in(header, "PASSES"); node; node = node->next) {
        if (g_strcmp0(target_of(node), pass->target) == 0)
            describe_buffer(pass, node);
    }
}

static bool read_passes(IsfHeader *header, GError **error)
{
    // The engine may add one pass before and one after.
    const int limit = PASS_LIMIT - 2;
    if (cJSON_GetArraySize(isf_member(header->root, "PASSES")) > limit)
        return isf_fail(header, "PASSES", error, "a shader is limited to %d passes", limit);
    for (const cJSON *node = first_in(header, "PASSES"); node; node = node->next) {
        IsfPass pass = {.target = target_of(node)};
        if (pass.target && !check_name(header, pass.target, error))
            return false;
        if (pass.target)
            gather_buffer(header, &pass);
        g_array_append_val(header->passes, pass);
    }
    if (header->passes->len == 0)
        g_array_set_size(header->passes, 1);
    return true;
}

static bool read_header(IsfHeader *header, GError **error)
{
    const char *end = NULL;
    const char *start = find_comment(header->text, &end);
    if (!start)
        return error_set(error,
                         "%s:1: an ISF file starts with a comment that holds JSON: /*{ ... }*/",
                         header->path);
    if (end - start > ISF_HEADER_LIMIT)
        return error_set(error, "%s:1: the header is over the limit of %d KB", header->path,
                         ISF_HEADER_LIMIT / 1024);
    header->code = end + 2;
    header->root = parse_json(header, start, end - start, error);
    return header->root && read_inputs(header, error) && read_imports(header, error) &&
           read_passes(header, error);
}

IsfHeader *isf_header_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(IsfHeader) header = g_new0(IsfHeader, 1);
    header->text = text;
    header->path = path;
    header->inputs = g_array_new(false, true, sizeof(IsfInput));
    g_array_set_clear_func(header->inputs, (GDestroyNotify)isf_input_clear);
    header->imports = g_array_new(false, true, sizeof(IsfImport));
    header->passes = g_array_new(false, true, sizeof(IsfPass));
    return read_header(header, error) ? g_steal_pointer(&header) : NULL;
}

void isf_header_free(IsfHeader *header)
{
    g_array_unref(header->inputs);
    g_array_unref(header->imports);
    g_array_unref(header->passes);
    cJSON_Delete(header->root);
    g_free(header);
}
