// Saving patches, through a real session, in a process that is killed at a random moment.
#include "app/session/session.h"
#include "base/file.h"
#include "unit.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLS = 200, WORDS = 300, FILE_LIMIT = 1024 * 1024 };

static void apply(Session *session, Command *made)
{
    g_autoptr(Command) command = made;
    assert_true(session_apply(session, 0, command, NULL));
}

// The two differ in length, so that neither can hide a piece of the other.
static void save_version(Session *session, int version)
{
    Command *words = command_new("/words");
    for (int i = 0; i < WORDS; i++)
        command_add_text(words, version ? "the longer of two versions" : "the shorter");
    apply(session, words);
    apply(session, command_new_text("/patch/save", "night"));
}

static void save_until_killed(Session *session, int ready)
{
    close(STDERR_FILENO);
    for (int version = 0;; version = !version) {
        save_version(session, version);
        if (version == 0 && write(ready, "", 1) < 0)
            _exit(1);
    }
}

static void kill_during_saves(Session *session, gulong microseconds)
{
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid == 0)
        save_until_killed(session, ready[1]);
    close(ready[1]);
    assert_int_equal(read(ready[0], &(char){0}, 1), 1);
    g_usleep(microseconds);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    close(ready[0]);
}

TEST(every_patch_is_the_old_or_the_new_one)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "night.json", NULL);
    g_autofree char *backup = g_strconcat(path, ".bak", NULL);
    Options options = {.operands = (char *[]){NULL}, .shaders = folder, .patches = folder};
    g_autoptr(Session) session = NULL;
    assert_int_equal(session_start(&session, &options), EXIT_DONE);
    g_auto(GStrv) versions = g_new0(char *, 3);
    int64_t start = g_get_monotonic_time();
    for (int version = 0; version < 2; version++) {
        save_version(session, version);
        versions[version] = file_read_text(path, FILE_LIMIT, NULL);
    }
    int round = (int)MIN(g_get_monotonic_time() - start, 20000);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < KILLS; i++) {
        kill_during_saves(session, g_rand_int_range(random, 0, round));
        g_autofree char *saved = file_read_text(path, FILE_LIMIT, NULL);
        g_autofree char *before = file_read_text(backup, FILE_LIMIT, NULL);
        assert_true(saved && g_strv_contains((const char *const *)versions, saved));
        assert_true(before && g_strv_contains((const char *const *)versions, before));
    }
    // What a kill leaves behind is never taken for a patch.
    g_autoptr(GPtrArray) patches = folders_list(folder, ".json");
    assert_int_equal(patches->len, 1);
    file_remove_tree(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_patch_is_the_old_or_the_new_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
