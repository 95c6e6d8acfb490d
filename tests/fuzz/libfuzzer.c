// libFuzzer's way in. FUZZ_TARGET names the target, and the last argument is its corpus, a folder
// that gets the seeds, or a file to run once. Give paths in full.
#include "target.h"

static const Target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    target = target_start(g_getenv("FUZZ_TARGET"));
    const char *corpus = (*argv)[*argc - 1];
    g_autoptr(GPtrArray) seeds = target_seeds(target);
    for (unsigned i = 0; g_file_test(corpus, G_FILE_TEST_IS_DIR) && i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", corpus, i);
        input_save(seeds->pdata[i], path);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(GBytes) input = g_bytes_new_static(bytes, size);
    target->run(input);
    return 0;
}
