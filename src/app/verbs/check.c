#include "app/offline/offline.h"
#include "app/offline/playback.h"
#include "app/verbs/verbs.h"
#include "base/path.h"
#include "show/patch_json.h"

#include <string.h>

typedef struct {
    const Options *options;
    Session *session;
    Offline *offline; // made for the first shader
} Checker;

// The look that a path stands for: its folder, its look.json, a file of it, or a lone shader.
static char *look_path_of(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *name = g_path_get_basename(lower);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_build_filename(path, "look.json", NULL);
    if (strcmp(name, "look.json") == 0)
        return g_strdup(path);
    if (path_has_suffix(path, ".fs"))
        return g_strdup(path);
    if (path_has_suffix(path, ".vs"))
        return g_strdup_printf("%.*sfs", (int)strlen(path) - 2, path);
    if (!g_str_has_suffix(name, ".frag") && !g_str_has_suffix(name, ".glsl"))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *manifest = g_build_filename(folder, "look.json", NULL);
    bool is_part =
        g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(manifest, G_FILE_TEST_EXISTS);
    return g_strdup(is_part ? manifest : path);
}

static bool check_look(Checker *checker, const char *path, GError **error)
{
    Session *session = checker->session;
    g_autoptr(Look) look =
        look_load(path, (const char *const *)session->folders.shaders, NULL, error);
    bool may_be_renamed = path_has_suffix(path, ".fs"); // by the catalog, if its name is taken
    if (!look || !(may_be_renamed || show_check_look(session->show, look, error)))
        return false;
    if (!checker->offline)
        checker->offline = offline_new(session, (Size){16, 16}, error);
    g_autoptr(Pipeline) pipeline =
        checker->offline ? compiler_build(checker->offline->compiler, look, (Rehearsal){0}, error)
                         : NULL;
    return pipeline != NULL;
}

static bool check_patch(Session *session, const char *path_or_name, GError **error)
{
    g_autoptr(Command) load = fetcher_open_patch(&session->fetcher, path_or_name, error);
    g_autoptr(Patch) patch = load ? patch_from_json(session->show, load->file, error) : NULL;
    if (patch)
        patch_report(patch, session->report);
    return patch != NULL;
}

static bool check_file(Checker *checker, const char *path, GError **error)
{
    g_autofree char *look = look_path_of(path);
    if (look)
        return check_look(checker, look, error);
    if (path_has_suffix(path, ".txt")) {
        g_autoptr(GPtrArray) entries = entries_read(path, error);
        return entries != NULL;
    }
    // One of its own, since a script changes the show.
    g_autoptr(Session) session = session_new(checker->options, true, error);
    if (session && path_has_suffix(path, ".jsonl")) {
        g_autoptr(Playback) playback = playback_open(session, path, NULL, error);
        return playback && playback_check(playback, error);
    }
    return session && check_patch(session, path, error);
}

// A folder that is not itself a look stands for the shaders in it.
static GPtrArray *list_files(char *const *operands)
{
    GPtrArray *paths = names_new();
    for (; *operands; operands++) {
        g_autofree char *manifest = g_build_filename(*operands, "look.json", NULL);
        unsigned before = paths->len;
        if (!g_file_test(manifest, G_FILE_TEST_EXISTS))
            g_ptr_array_extend_and_steal(paths, look_files_list(*operands, NULL));
        if (paths->len == before)
            g_ptr_array_add(paths, g_strdup(*operands));
    }
    return paths;
}

ExitStatus run_check(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(options, true, &error);
    if (!session)
        return exit_with(EXIT_FAILED, error);
    Checker checker = {options, session, NULL};
    g_autoptr(GPtrArray) paths = list_files(options->operands);
    ExitStatus status = EXIT_DONE;
    for (unsigned i = 0; i < paths->len; i++, g_clear_error(&error)) {
        if (check_file(&checker, paths->pdata[i], &error))
            report_say("%s: ok", (char *)paths->pdata[i]);
        else
            status = exit_with(EXIT_FAILED, error);
    }
    g_clear_pointer(&checker.offline, offline_free);
    return status;
}
