// A short run of a fuzz target that is the same each time and needs no libFuzzer: its seeds, then
// seeded mutations of them. With no argument, it lists the targets.
#include "target.h"

#include <stdio.h>

enum { MUTANTS = 150, LONGEST_SPLICE = 24 };

static GBytes *pick(GRand *rand, const GPtrArray *seeds)
{
    return seeds->pdata[g_rand_int_range(rand, 0, (int)seeds->len)];
}

// Changes a byte, cuts a piece out, or puts in a piece of a seed.
static void mutate(GRand *rand, GString *bytes, const GPtrArray *seeds)
{
    static const char TELLING[] = "\0\xff\x80-9e\"\\/*{[,\n";
    int at = g_rand_int_range(rand, 0, (int)bytes->len);
    size_t length = g_rand_int_range(rand, 1, LONGEST_SPLICE);
    size_t size = 0;
    const char *other = g_bytes_get_data(pick(rand, seeds), &size);
    size_t from = g_rand_int_range(rand, 0, (int)size);
    switch (g_rand_int_range(rand, 0, 4)) {
    case 0:
        bytes->str[at] = (char)(bytes->str[at] ^ 1 << g_rand_int_range(rand, 0, 8));
        break;
    case 1:
        bytes->str[at] = TELLING[g_rand_int_range(rand, 0, sizeof TELLING - 1)];
        break;
    case 2:
        g_string_erase(bytes, at, (gssize)MIN(length, bytes->len - at - 1));
        break;
    default:
        g_string_insert_len(bytes, at, other + from, (gssize)MIN(length, size - from));
    }
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        for (const Target *const *target = TARGETS; *target; target++)
            puts((*target)->name);
        return 0;
    }
    const Target *target = target_start(argv[1]);
    g_autoptr(GPtrArray) seeds = target_seeds(target);
    for (unsigned i = 0; i < seeds->len; i++)
        require(target->run(seeds->pdata[i]), "seed %u is refused, so it reaches too little", i);

    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < MUTANTS; i++) {
        size_t size = 0;
        const char *seed = g_bytes_get_data(pick(rand, seeds), &size);
        g_autoptr(GString) bytes = g_string_new_len(seed, (gssize)size);
        for (int edits = g_rand_int_range(rand, 1, 4); edits > 0; edits--)
            mutate(rand, bytes, seeds);
        // Of the exact size, so that the sanitizer sees a read past its end.
        g_autoptr(GBytes) input = g_bytes_new(bytes->str, bytes->len);
        target->run(input);
    }
    return 0;
}
