#include "app/session/session.h"
#include "app/verbs/verbs.h"
#include "base/file.h"
#include "base/nearest.h"

#include <glsl/starter.frag.h>
#include <string.h>

static bool copy(const char *from, const char *to, GError **error)
{
    if (!g_file_test(from, G_FILE_TEST_IS_DIR)) {
        g_autofree char *bytes = NULL;
        size_t size = 0;
        return g_file_get_contents(from, &bytes, &size, error) &&
               file_write(to, bytes, size, error);
    }
    g_autoptr(GPtrArray) names = file_list(from);
    bool ok = true;
    for (unsigned i = 0; ok && i < names->len; i++) {
        g_autofree char *inner_from = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *inner_to = g_build_filename(to, names->pdata[i], NULL);
        ok = copy(inner_from, inner_to, error);
    }
    return ok;
}

static bool copy_vertex_shader(const char *model, const char *stem, GError **error)
{
    g_autofree char *from = look_files_sibling(&(LookFiles){0}, model, ".vs");
    g_autofree char *to = g_strconcat(stem, ".vs", NULL);
    return !from || copy(from, to, error);
}

// Returns the path of the new look, or NULL.
static char *write_look(const Session *session, const char *name, const char *from, GError **error)
{
    const Listing *model = from ? catalog_find(session->catalog, from) : NULL;
    if (from && !model) {
        nearest_fail(from, session->show->stage.look->choices, error);
        return NULL;
    }
    g_autofree char *folder = g_build_filename(session->folders.shaders[0], name, NULL);
    const char *suffix = model ? strrchr(model->path, '.') : ".frag";
    g_autofree char *file = g_strconcat(folder, suffix, NULL);
    const Listing *same = catalog_find(session->catalog, name);
    if ((same && same->rank == 0) || g_file_test(folder, G_FILE_TEST_EXISTS)) {
        error_format(error, "%s is there already", same ? same->path : folder);
        return NULL;
    }
    if (same && !model) {
        error_format(error, "%s is a shipped look; to edit a copy in its place, add --from %s",
                     name, name);
        return NULL;
    }
    if (model && g_str_has_suffix(model->path, ".json")) {
        g_autofree char *model_folder = g_path_get_dirname(model->path);
        return copy(model_folder, folder, error) ? g_steal_pointer(&folder) : NULL;
    }
    bool ok = model ? copy(model->path, file, error)
                    : file_write(file, glsl_starter_frag, strlen(glsl_starter_frag), error);
    ok = ok && (!model || copy_vertex_shader(model->path, folder, error));
    return ok ? g_steal_pointer(&file) : NULL;
}

ExitStatus run_new(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(options, true, &error);
    g_autofree char *name = g_ascii_strdown(options->operands[0], -1);
    g_autofree char *path = NULL;
    if (session && address_check_name(name, &error) &&
        show_check_look_name(session->show, name, &error))
        path = write_look(session, name, options->from, &error);
    if (!path)
        return exit_with(EXIT_FAILED, error);
    static const char *const PUT_ON[LOOK_KINDS] = {
        "--look ", "--set /fx/1/shader=", "--set /transition/shader="};
    const Listing *model = options->from ? catalog_find(session->catalog, options->from) : NULL;
    report_say("Wrote %s. Edit it while it plays: halation %s%s", path,
               PUT_ON[model && model->look ? model->look->kind : KIND_LOOK], name);
    return EXIT_DONE;
}
