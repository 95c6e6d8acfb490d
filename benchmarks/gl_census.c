// Preloaded by soak.py, this counts the GL objects that are alive, from outside the program. The
// counts are in the file that GL_CENSUS names: one 64-bit integer for each of Kind.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's
// NOLINTBEGIN(bugprone-macro-parentheses)

#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef enum { TEXTURE, FRAMEBUFFER, BUFFER, VERTEX_ARRAY, PROGRAM, SHADER, SYNC, KINDS } Kind;

static _Atomic int64_t *alive;

__attribute__((constructor)) static void map_counts(void)
{
    const char *path = getenv("GL_CENSUS");
    if (!path)
        abort();
    int file = open(path, O_RDWR);
    alive = mmap(NULL, KINDS * sizeof *alive, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

#define COUNT_MANY(name, kind, change)                                                             \
    static void (*real_##name)(int count, unsigned *objects);                                      \
    static void name(int count, unsigned *objects)                                                 \
    {                                                                                              \
        real_##name(count, objects);                                                               \
        for (int i = 0; i < count; i++)                                                            \
            alive[kind] += objects[i] ? change : 0;                                                \
    }

#define COUNT_MAKER(name, kind, type, parameters, arguments)                                       \
    static type(*real_##name) parameters;                                                          \
    static type name parameters                                                                    \
    {                                                                                              \
        alive[kind]++;                                                                             \
        return real_##name arguments;                                                              \
    }

#define COUNT_DELETER(name, kind, type)                                                            \
    static void (*real_##name)(type object);                                                       \
    static void name(type object)                                                                  \
    {                                                                                              \
        alive[kind] -= object != 0;                                                                \
        real_##name(object);                                                                       \
    }

// clang-format off
COUNT_MANY(glGenTextures, TEXTURE, 1)
COUNT_MANY(glDeleteTextures, TEXTURE, -1)
COUNT_MANY(glGenFramebuffers, FRAMEBUFFER, 1)
COUNT_MANY(glDeleteFramebuffers, FRAMEBUFFER, -1)
COUNT_MANY(glGenBuffers, BUFFER, 1)
COUNT_MANY(glDeleteBuffers, BUFFER, -1)
COUNT_MANY(glGenVertexArrays, VERTEX_ARRAY, 1)
COUNT_MANY(glDeleteVertexArrays, VERTEX_ARRAY, -1)
COUNT_MAKER(glCreateProgram, PROGRAM, unsigned, (void), ())
COUNT_DELETER(glDeleteProgram, PROGRAM, unsigned)
COUNT_MAKER(glCreateShader, SHADER, unsigned, (unsigned stage), (stage))
COUNT_DELETER(glDeleteShader, SHADER, unsigned)
COUNT_MAKER(glFenceSync, SYNC, void *, (unsigned condition, unsigned flags), (condition, flags))
COUNT_DELETER(glDeleteSync, SYNC, void *)

#define ROW(name) {#name, (void *)name, (void **)&real_##name}
static const struct {
    const char *name;
    void *counting, **real;
} COUNTED[] = {
    ROW(glGenTextures), ROW(glDeleteTextures), ROW(glGenFramebuffers), ROW(glDeleteFramebuffers),
    ROW(glGenBuffers), ROW(glDeleteBuffers), ROW(glGenVertexArrays), ROW(glDeleteVertexArrays),
    ROW(glCreateProgram), ROW(glDeleteProgram), ROW(glCreateShader), ROW(glDeleteShader),
    ROW(glFenceSync), ROW(glDeleteSync),
};
// clang-format on

void *glfwGetProcAddress(const char *name)
{
    void *(*look_up)(const char *) = dlsym(RTLD_NEXT, __func__);
    for (size_t i = 0; i < sizeof COUNTED / sizeof *COUNTED; i++) {
        if (strcmp(name, COUNTED[i].name) == 0) {
            *COUNTED[i].real = look_up(name);
            return COUNTED[i].counting;
        }
    }
    return look_up(name);
}
// NOLINTEND(bugprone-macro-parentheses)
