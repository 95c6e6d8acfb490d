// A shaders folder of a test's own, as the current directory.
#pragma once

#include "look/look.h"
#include "unit.h"

#include <glib/gstdio.h>

static inline int enter_folder(void **state)
{
    *state = g_dir_make_tmp("halation-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

static inline void remove_tree(const char *path)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static inline int leave_folder(void **state)
{
    g_autofree char *folder = *state;
    remove_tree(folder);
    return 0;
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

static inline void save(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static inline Look *try_to_load(const char *path, GError **error)
{
    return look_load(path, (const char *[]){".", HALATION_DATA_DIR "/shaders", NULL}, NULL, error);
}

static inline Look *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    Look *look = try_to_load(path, &error);
    assert_string_equal(error ? error->message : "", "");
    return look;
}
