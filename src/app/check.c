#include "app/offline.h"
#include "app/playback.h"
#include "app/verbs.h"
#include "show/patch_json.h"

#include <string.h>

// The look that a path stands for: its folder, its look.json, a file of it, or a lone shader.
static char *look_path_of(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *name = g_path_get_basename(lower);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_build_filename(path, "look.json", NULL);
    if (strcmp(name, "look.json") == 0)
        return g_strdup(path);
    if (!g_str_has_suffix(name, ".frag") && !g_str_has_suffix(name, ".glsl"))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *manifest = g_build_filename(folder, "look.json", NULL);
    bool is_part =
        g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(manifest, G_FILE_TEST_EXISTS);
    return g_strdup(is_part ? manifest : path);
}

static bool check_look(Session *session, const char *path, GError **error)
{
    g_autoptr(Look) look =
        look_load(path, (const char *const *)session->folders.shaders, NULL, error);
    if (!look || !session_install(session, 0, look, error))
        return false;
    g_autoptr(Offline) offline = offline_new(session, (Size){16, 16}, error);
    g_autoptr(Pipeline) pipeline =
        offline ? compiler_build(offline->compiler, look, (Rehearsal){0}, error) : NULL;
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

static bool check_file(const Options *options, const char *path, GError **error)
{
    g_autoptr(Session) session = session_new(options, true, error);
    if (!session)
        return false;
    g_autofree char *look = look_path_of(path);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (look)
        return check_look(session, look, error);
    if (g_str_has_suffix(lower, ".txt")) {
        g_autoptr(GPtrArray) entries = entries_read(path, error);
        return entries != NULL;
    }
    if (g_str_has_suffix(lower, ".jsonl")) {
        g_autoptr(Playback) playback = playback_open(session, path, NULL, error);
        return playback && playback_check(playback, error);
    }
    return check_patch(session, path, error);
}

ExitStatus run_check(const Options *options)
{
    ExitStatus status = EXIT_DONE;
    for (char **path = options->operands; *path; path++) {
        g_autoptr(GError) error = NULL;
        if (check_file(options, *path, &error))
            report_say("%s: ok", *path);
        else
            status = exit_with(EXIT_FAILED, error);
    }
    return status;
}
