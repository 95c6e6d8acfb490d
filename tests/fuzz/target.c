#include "target.h"

#include "base/file.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>

const Target *const TARGETS[] = {&FUZZ_OSC,   &FUZZ_PATCH,  &FUZZ_LOOK,    &FUZZ_WEB,
                                 &FUZZ_MIDI,  &FUZZ_VENUE,  &FUZZ_SETTING, &FUZZ_SCRIPT,
                                 &FUZZ_WORDS, &FUZZ_STREAM, &FUZZ_ISF,     &FUZZ_EXPRESSION,
                                 NULL};

static void remove_tree(const char *path)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void leave_folder(void)
{
    remove_tree(g_getenv("XDG_CONFIG_HOME"));
}

const Target *target_start(const char *name)
{
    const Target *const *target = TARGETS;
    while (*target && g_strcmp0((*target)->name, name) != 0)
        target++;
    if (!*target) {
        g_printerr("There is no fuzz target \"%s\"\n", name ? name : "");
        exit(2);
    }
    g_autofree char *folder = g_dir_make_tmp("halation-fuzz-XXXXXX", NULL);
    require(folder && g_chdir(folder) == 0, "cannot make a folder");
    g_setenv("XDG_CONFIG_HOME", folder, true);
    atexit(leave_folder);
    signal(SIGPIPE, SIG_IGN);
    return *target;
}

GPtrArray *target_seeds(const Target *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    target->seed(seeds);
    return seeds;
}

void require_located(const GError *error)
{
    require(error, "a refusal gives no cause");
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    require(g_regex_match_simple("^.+:[1-9]\\d*:(\\d+:)? \\S", message, G_REGEX_DOTALL, 0),
            "this names no line: %s", message);
}

void seed_text(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

void seed_files(GPtrArray *seeds, const char *folder, const char *suffix)
{
    g_autofree char *root = g_build_filename(HALATION_DATA_DIR, folder, NULL);
    g_autoptr(GPtrArray) names = file_list(root);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        g_autofree char *text = NULL;
        if (g_str_has_suffix(path, suffix) && g_file_get_contents(path, &text, NULL, NULL))
            seed_text(seeds, text);
    }
}

char *input_text(GBytes *input)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    return g_strndup(size ? bytes : "", size);
}

void input_save(GBytes *input, const char *path)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_remove(path); // GLib 2.74 does not truncate it
    require(g_file_set_contents_full(path, size ? bytes : "", (gssize)size,
                                     G_FILE_SET_CONTENTS_NONE, 0600, NULL),
            "cannot write %s", path);
}
