#include "app/session/folders.h"

#include "app/session/shipped.h"
#include "base/file.h"
#include "base/names.h"
#include "base/nearest.h"
#include "base/path.h"

#include <string.h>

static GStrv own_then_shipped(const char *chosen, const char *name)
{
    g_autofree char *shipped = shipped_folder(name);
    return g_strdupv((char *[]){(char *)(chosen ? chosen : name), shipped, NULL});
}

static char *beside(const char *folder, const char *name)
{
    g_autofree char *sibling = g_build_filename(folder, "..", name, NULL);
    return g_canonicalize_filename(sibling, NULL);
}

void folders_init(Folders *folders, const Options *options)
{
    folders->shaders = own_then_shipped(options->shaders, "shaders");
    folders->patches = own_then_shipped(options->patches, "patches");
    folders->snapshots = beside(folders->patches[0], "snapshots");
    g_autofree char *fonts = beside(folders->patches[0], "fonts");
    g_autofree char *show = beside(folders->patches[0], ".");
    folders->fonts =
        g_strdupv((char *[]){fonts, show, folders->patches[0], folders->shaders[0], NULL});
}

void folders_clear(Folders *folders)
{
    g_strfreev(folders->shaders);
    g_strfreev(folders->patches);
    g_strfreev(folders->fonts);
    g_free(folders->snapshots);
}

char *folders_file_name(const char *name, const char *suffix, GError **error)
{
    if (!file_check_name(name, error))
        return NULL;
    return g_strconcat(name, path_has_suffix(name, suffix) ? "" : suffix, NULL);
}

bool folders_same_name(const char *a, const char *b)
{
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return g_utf8_collate(folded_a, folded_b) == 0;
}

char *folders_find(const Folders *folders, const char *name, const char *suffix, GError **error)
{
    g_autofree char *file = folders_file_name(name, suffix, error);
    if (!file)
        return NULL;
    g_autoptr(GPtrArray) known = names_new();
    for (char **folder = folders->patches; *folder; folder++) {
        g_autofree char *exact = g_build_filename(*folder, file, NULL);
        if (g_file_test(exact, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&exact);
        g_autoptr(GPtrArray) files = file_list(*folder);
        for (unsigned i = 0; i < files->len; i++) {
            if (folders_same_name(files->pdata[i], file))
                return g_build_filename(*folder, files->pdata[i], NULL);
        }
        g_ptr_array_extend_and_steal(known, folders_list(*folder, suffix));
    }
    nearest_fail(name, known, error);
    g_prefix_error(error, "%s: ", folders->patches[0]);
    return NULL;
}

GPtrArray *folders_list(const char *folder, const char *suffix)
{
    GPtrArray *names = names_new();
    g_autoptr(GPtrArray) files = file_list(folder);
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        if (path_has_suffix(file, suffix))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(suffix)));
    }
    return names;
}
