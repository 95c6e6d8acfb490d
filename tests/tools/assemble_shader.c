// Writes the GLSL that the program would compile for a look's shader, for a validator to read:
// inside.vert and inside.frag for the pass's region, and outside.* for the rest of its target.
#include "base/file.h"
#include "base/report.h"
#include "look/glsl.h"

#include <string.h>

static bool write_stage(const Source *source, ShaderStage stage, bool outside, const char *folder,
                        GError **error)
{
    g_autofree char *glsl = source_to_glsl(source, stage, outside && source->draws_outside);
    g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, outside ? "outside" : "inside",
                                            stage == STAGE_VERTEX ? "vert" : "frag");
    return file_write(path, glsl, strlen(glsl), error);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        report_say("usage: assemble_shader SHADER OUT_FOLDER [SHADERS_FOLDER...]");
        return 2;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    LookFiles files = {.roots = (const char *const *)argv + 3, .digest = digest};
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_read(&files, argv[1], &error);
    bool ok = source != NULL;
    for (int outside = 0; ok && outside <= 1; outside++)
        ok = write_stage(source, STAGE_VERTEX, outside, argv[2], &error) &&
             write_stage(source, STAGE_FRAGMENT, outside, argv[2], &error);
    if (!ok)
        report_say("%s", error->message);
    return !ok;
}
